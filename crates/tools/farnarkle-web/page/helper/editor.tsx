// Writing one row: a guess and its score.

import { useState } from "preact/hooks";
import { startDrag } from "../board/drag";
import { DeleteButton, editFor, focusCursor, type OnEdit, Palette, Places } from "../board/entry";
import { Marks } from "../board/pegs";
import { useTable } from "../board/table";
import { capital, messageOf } from "../words";
import { closeEditor, type Editor, type Notes, saveRow } from "./notes";

type Props = {
  editor: Editor;
  number: number;
  change: (edit: (notes: Notes) => Notes) => Promise<unknown>;
  act: (said: string, edit: (notes: Notes) => Notes) => Promise<void>;
  onRemove: (index: number) => void;
};

export function RowEditor({ editor, number, change, act, onRemove }: Props) {
  const [table, { index }] = [useTable(), editor];
  const [error, setError] = useState("");
  const alter = (edit: (editor: Editor) => Partial<Editor>) => {
    setError("");
    change((notes) => ({ ...notes, editor: { ...notes.editor, ...edit(notes.editor) } }));
  };
  const onEdit: OnEdit = (edit) => alter(({ draft }) => ({ draft: edit(draft) }));
  const save = (event: Event) => {
    event.preventDefault();
    act(`Row ${number} is saved.`, saveRow).catch((error) =>
      setError(`${capital(messageOf(error))}.`),
    );
  };
  const onKey = (event: KeyboardEvent) => {
    const [target, edit] = [event.target as Element, editFor(event, table)];
    if (event.key === "Enter" && target.closest(".places")) return save(event);
    if (!edit || target.closest(".counts")) return;
    event.preventDefault();
    focusCursor(event.currentTarget as Element);
    onEdit(edit);
  };
  return (
    <form
      class="editor"
      aria-label={`Row ${number}`}
      onSubmit={save}
      onKeyDown={onKey}
      onPointerDown={(event) => startDrag(event, onEdit)}
    >
      <div class="row current">
        <span class="number">{number}</span>
        <Places draft={editor.draft} onEdit={onEdit} />
        <Marks score={editor} />
      </div>
      <Palette onEdit={onEdit} />
      <Counts
        kind="exact"
        term={table.terms[0]}
        value={editor.farnarkles}
        onChoose={(farnarkles) => alter(() => ({ farnarkles }))}
      />
      <Counts
        kind="near"
        term={table.terms[1]}
        value={editor.arkles}
        onChoose={(arkles) => alter(() => ({ arkles }))}
      />
      <p class="error" role="alert">
        {error}
      </p>
      <div class="buttons even">
        {index === undefined ? (
          <DeleteButton onEdit={onEdit} />
        ) : (
          <>
            <button type="button" class="button" onClick={() => onRemove(index)}>
              Remove
            </button>
            <button
              type="button"
              class="button"
              onClick={() => act("Nothing was changed.", closeEditor)}
            >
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

function Counts({
  kind,
  term,
  value,
  onChoose,
}: {
  kind: string;
  term: string;
  value: number;
  onChoose: (count: number) => void;
}) {
  const { board } = useTable();
  const onDigit = ({ key }: KeyboardEvent) =>
    /^[0-9]$/.test(key) && Number(key) <= board.tiles && onChoose(Number(key));
  return (
    <div class="counts" role="radiogroup" aria-labelledby={kind} onKeyDown={onDigit}>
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
