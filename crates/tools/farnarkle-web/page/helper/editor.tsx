// Writing one row: a guess and its score.

import { useRef, useState } from "preact/hooks";
import { startDrag } from "../board/drag";
import {
  DeleteButton,
  editFor,
  type OnEdit,
  Palette,
  Places,
  tileFor,
  useKeys,
} from "../board/entry";
import { Marks } from "../board/pegs";
import { type Table, useTable } from "../board/table";
import { say } from "../voice";
import { capital, counted, sentence } from "../words";
import {
  alter,
  type Editor,
  editGuess,
  type Notes,
  openEditor,
  removeRow,
  rowOf,
  saveRow,
  scoreOf,
  stopEditing,
  UNSCORED,
} from "./notes";

/** Makes a change, and says what it did. */
export type Act = (said: string | (() => string), edit: (notes: Notes) => Notes) => Promise<void>;
type Props = {
  notes: Notes;
  change: (edit: (notes: Notes) => Notes) => Promise<unknown>;
  act: Act;
};

/** So that typing 123412 gives the guess 1 2 3 4 and the score 1 2. */
function typed(editor: Editor, event: KeyboardEvent, table: Table): Partial<Editor> {
  const [{ typing }, edit, isTile] = [editor, editFor(event, table), tileFor(event, table) > 0];
  if (isCount(event, table) && (typing === "farnarkles" || typing === "arkles")) {
    say(`${counted(Number(event.key), table.terms[typing === "arkles" ? 1 : 0])}.`);
    return chosen(typing, Number(event.key));
  }
  if (event.key === "Backspace" && (typing === "arkles" || typing === "nothing")) {
    return UNSCORED;
  }
  return edit && (typing === "guess" || !isTile) ? editGuess(editor, edit, isTile) : {};
}

/** Where a count may have two digits, typing it would be in doubt. */
const isCount = (event: KeyboardEvent, { board }: Table) =>
  board.tiles < 10 &&
  /^[0-9]$/.test(event.key) &&
  !(event.ctrlKey || event.metaKey || event.altKey);

const chosen = (name: "farnarkles" | "arkles", count: number): Partial<Editor> => ({
  [name]: count,
  typing: name === "arkles" ? "nothing" : "arkles",
});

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
    act(() => said, edit).catch((error) => setError(sentence(error)));
  };
  const cancel = () => act("The row is as it was.", stopEditing);
  useKeys(form, save, (event) => {
    if (event.key === "Escape") return index === undefined ? undefined : cancel;
    return isCount(event, table) || editFor(event, table)
      ? () => set((editor) => typed(editor, event, table))
      : undefined;
  });

  const submit = (event: Event) => {
    event.preventDefault();
    save();
  };
  const counts = (name: "farnarkles" | "arkles", kind: string, term: string) => (
    <Counts
      kind={kind}
      term={term}
      value={editor[name]}
      isNext={editor.typing === name}
      onFocus={() => set(({ draft }) => (draft.tiles.includes(0) ? {} : { typing: name }))}
      onChoose={(count) =>
        set(({ draft }) => (draft.tiles.includes(0) ? { [name]: count } : chosen(name, count)))
      }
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
        {error}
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
