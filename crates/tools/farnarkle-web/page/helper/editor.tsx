// Writing one row: its text, its pegs, and the tiles and counts to tap.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Row } from "../../generated/bindings";
import { startDrag } from "../board/drag";
import { DeleteButton, focusCursor, Palette, Places } from "../board/entry";
import { Marks } from "../board/pegs";
import { useTable } from "../board/table";
import { referee } from "../engine/engine";
import { wasClicked } from "../pointer";
import { say } from "../voice";
import { capital, messageOf, sentence } from "../words";
import { Added, type Adding } from "./adding";
import { type Change, withRows } from "./notes";
import { useTaps } from "./taps";
import type { Writing } from "./writing";

/** A longer paste would freeze the page while the field drew it, so it goes straight to the reader. */
const MOST_SHOWN = 20_000;
const MOST_LINES = 6;

const isATouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** On a touch screen the field would bring up a keyboard, so the pegs take the focus. */
export function focusEditor() {
  const editor = document.querySelector(".editor");
  if (isATouchScreen()) focusCursor(editor);
  else editor?.querySelector("textarea")?.focus({ preventScroll: true });
}

type Props = { rows: Row[]; writing: Writing; adding: Adding; change: Change };

export function RowEditor({ rows, writing, adding, change }: Props) {
  const [table, field] = [useTable(), useRef<HTMLTextAreaElement>(null)];
  const [{ board }, { index }, text] = [table, writing, writing.text()];
  const number = (index ?? rows.length) + 1;
  const [error, setError] = useState({ text: "", why: "" });
  const complain = (error: unknown) =>
    setError({ text: writing.text(), why: sentence(table.reword(messageOf(error))) });
  const { draft, counts, onEdit, onCount, done } = useTaps(rows, writing, complain);
  const [farnarkles, arkles = 0] = counts;

  // An old row is selected, so that a new score can simply be typed in its place.
  useLayoutEffect(() => {
    if (document.activeElement === document.body || wasClicked() || index !== undefined)
      focusEditor();
    if (index !== undefined && document.activeElement === field.current) field.current?.select();
  }, [index]);

  const finishEdit = (said: string, rowsAfter: (rows: Row[]) => Row[] | Promise<Row[]>) =>
    change(async (notes) => withRows(notes, await rowsAfter(notes.rows))).then(() => {
      writing.stopEditing();
      say(`Row ${number} is ${said}.`);
    }, complain);
  const amended = async (rows: Row[]) => {
    const question = { game: { board, rows }, text: writing.text(), editing: index };
    return (await referee.ask("read", question)).rows;
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    await done();
    if (index !== undefined) finishEdit("changed", amended);
    else if (writing.text().trim()) adding.add("ask");
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Escape" && index !== undefined) writing.stopEditing();
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (isEnter && event.target === field.current) submit(event);
  };
  // What is typed after a click belongs in the field, and a choice goes once it has been made.
  const onClick = (event: MouseEvent) => {
    const isAChoice = (event.target as Element).matches(".button:not(.repeats)");
    if (isAChoice || (wasClicked() && !isATouchScreen())) focusEditor();
  };
  const onPaste = (event: Event, data: DataTransfer | null) => {
    const text = data?.getData("text") ?? "";
    adding.notePaste();
    if (text.length <= MOST_SHOWN) return;
    event.preventDefault();
    if (index === undefined) adding.add("ask", text);
  };

  const example = Array.from({ length: board.tiles }, (_, i) => (i % table.tiles.length) + 1);
  return (
    <form
      class="editor"
      aria-label={`Row ${number}`}
      onSubmit={submit}
      onKeyDown={onKey}
      onClick={onClick}
      onPointerDown={(event) => startDrag(event, onEdit)}
    >
      <textarea
        ref={field}
        rows={Math.min(MOST_LINES, text.split("\n").length)}
        value={text}
        aria-label={index === undefined ? "Type or paste rows" : `The text of row ${number}`}
        autocapitalize="off"
        enterkeyhint="enter"
        spellcheck={false}
        placeholder={`Such as ${table.spell(example)}: 1 0`}
        onPaste={(event) => onPaste(event, event.clipboardData)}
        onDrop={(event) => onPaste(event, event.dataTransfer)}
        onInput={(event) => writing.type(event.currentTarget.value)}
      />
      {index === undefined && <Added {...adding} />}
      <div class="row current">
        <span class="number">{number}</span>
        <Places draft={draft} onEdit={onEdit} />
        <Marks score={farnarkles === undefined ? undefined : { farnarkles, arkles }} />
      </div>
      <Palette onEdit={onEdit} />
      {["exact", "near"].map((kind, which) => (
        <Counts
          key={kind}
          kind={kind}
          term={table.terms[which] ?? ""}
          value={counts[which]}
          onChoose={(count) => onCount(which, count)}
        />
      ))}
      <p class="error" role="alert">
        {error.text === text && error.why}
      </p>
      <div class="buttons even">
        <DeleteButton onEdit={onEdit} />
        {index !== undefined && (
          <>
            <button
              type="button"
              class="button"
              onClick={() => finishEdit("removed", (rows) => rows.filter((_, i) => i !== index))}
            >
              Remove
            </button>
            <button type="button" class="button" onClick={writing.stopEditing}>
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
  onChoose: (count: number) => void;
};

function Counts({ kind, term, value, onChoose }: CountsProps) {
  const { board } = useTable();
  return (
    <div class="counts" role="radiogroup" aria-labelledby={kind}>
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
              onClick={() => onChoose(count)}
            />
            <span>{count}</span>
          </label>
        ))}
      </span>
    </div>
  );
}
