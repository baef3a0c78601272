// Writing one row: a guess and its score.

import { useRef, useState } from "preact/hooks";
import { startDrag } from "../board/drag";
import {
  DeleteButton,
  heldUp,
  isShortcut,
  type OnEdit,
  Palette,
  Places,
  sayTile,
  useKeys,
} from "../board/entry";
import { editFor } from "../board/keys";
import { Marks } from "../board/pegs";
import { useTable } from "../board/table";
import { say } from "../voice";
import { capital, messageOf, sentence } from "../words";
import {
  alter,
  type Editor,
  type Notes,
  openEditor,
  removeRow,
  rowOf,
  saveRow,
  scoreOf,
  stopEditing,
} from "./notes";
import { type CountName, choose, editGuess, press } from "./typing";

/** Makes a change, and says what it did. */
export type Act = (said: string | (() => string), edit: (notes: Notes) => Notes) => Promise<void>;
type Props = {
  notes: Notes;
  change: (edit: (notes: Notes) => Notes) => Promise<unknown>;
  act: Act;
};

export function RowEditor({ notes, change, act }: Props) {
  const [table, form] = [useTable(), useRef<HTMLFormElement>(null)];
  const [editor, index] = [openEditor(notes), notes.editing?.index];
  const number = (index ?? notes.rows.length) + 1;
  const [error, setError] = useState("");
  const set = (edit: (editor: Editor) => Partial<Editor>) => {
    setError("");
    change((notes) => alter(notes, edit));
  };
  const onEdit: OnEdit = (edit) => set((editor) => editGuess(editor, edit));
  const save = () => {
    let said = "";
    const edit = (notes: Notes) => {
      const row = rowOf(openEditor(notes));
      said = `Saved ${table.spell(row.guess)}: ${table.spellScore(row)}.`;
      return saveRow(notes);
    };
    act(() => said, edit).catch((error) => setError(sentence(table.reword(messageOf(error)))));
  };
  const cancel = () => act("The row is as it was.", stopEditing);
  const pressAloud = (editor: Editor, key: string) => {
    const next = { ...editor, ...press(editor, key, table) };
    const score = scoreOf(next);
    sayTile(table, editor.draft, next.draft);
    if (score && next.typing !== editor.typing) say(`${table.spellScore(score)}.`);
    return next;
  };
  useKeys(form, save, (event) => {
    if (event.key === "Escape") return index === undefined ? undefined : cancel;
    if (isShortcut(event) || !editFor(event.key, table)) return undefined;
    return () => set((editor) => pressAloud(editor, event.key));
  });

  const submit = (event: Event) => {
    event.preventDefault();
    save();
  };
  const counts = (name: CountName, kind: string, term: string) => (
    <Counts
      kind={kind}
      term={term}
      value={scoreOf(editor)?.[name]}
      isNext={editor.typing === name}
      onFocus={() => set(({ draft }) => (draft.tiles.includes(0) ? {} : { typing: name }))}
      onChoose={(count) => set((editor) => choose(editor, name, count))}
    />
  );
  return (
    <form
      class="editor"
      ref={form}
      aria-label={`Row ${number}`}
      onSubmit={submit}
      onPointerDown={(event) => startDrag(event, onEdit)}
    >
      <div class="row current">
        <span class="number">{number}</span>
        <Places draft={editor.draft} onEdit={onEdit} />
        <Marks score={scoreOf(editor)} />
      </div>
      <Palette onEdit={onEdit} />
      {counts("farnarkles", "exact", table.terms[0])}
      {counts("arkles", "near", table.terms[1])}
      <p class="error" role="alert">
        {heldUp(editor.draft) ?? error}
      </p>
      <div class="buttons even">
        {index === undefined ? (
          <DeleteButton onEdit={onEdit} />
        ) : (
          <>
            <button
              type="button"
              class="button"
              onClick={() => act(`Row ${number} is removed.`, (notes) => removeRow(notes, index))}
            >
              Remove
            </button>
            <button type="button" class="button" onClick={cancel}>
              Cancel
            </button>
          </>
        )}
        <button type="submit" class="button main">
          {index === undefined ? "Add row" : "Save row"}
        </button>
      </div>
    </form>
  );
}

type CountsProps = {
  kind: string;
  term: string;
  value?: number;
  isNext: boolean;
  onFocus: () => void;
  onChoose: (count: number) => void;
};

function Counts({ kind, term, value, isNext, onFocus, onChoose }: CountsProps) {
  const { board } = useTable();
  return (
    <div
      class={`counts ${isNext ? "next" : ""}`}
      role="radiogroup"
      aria-labelledby={kind}
      onFocusIn={onFocus}
    >
      <span id={kind}>
        <span class="marks">
          <i class={`mark ${kind}`} />
        </span>
        {capital(term)}s
      </span>
      <span>
        {Array.from({ length: board.tiles + 1 }, (_, count) => (
          <label key={count}>
            <input
              type="radio"
              name={kind}
              checked={count === value}
              onChange={() => onChoose(count)}
            />
            <span>{count}</span>
          </label>
        ))}
      </span>
    </div>
  );
}
