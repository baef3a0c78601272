// The rows of a game played elsewhere, and those that are being written.

import * as v from "valibot";
import type { Row } from "../../generated/bindings";
import { draftOf, draftSchema, emptyDraft, finished, withAt } from "../board/draft";
import type { Table } from "../board/table";
import { Count } from "../storage";

const MOST_UNDONE = 20;

export function notesSchema({ board, tiles }: Table) {
  const rows = v.array(v.object({ guess: v.array(Count), farnarkles: Count, arkles: Count }));
  const editor = v.object({
    draft: draftSchema(board.tiles, tiles.length),
    farnarkles: v.optional(Count),
    arkles: v.optional(Count),
    /** What the next key is for. */
    typing: v.picklist(["guess", "farnarkles", "arkles", "nothing"]),
  });
  return v.object({
    rows,
    /** The next row. It waits while an old one is edited. */
    adding: editor,
    editing: v.optional(v.object({ index: Count, editor })),
    /** The rows before each change, for undoing it. */
    earlier: v.array(rows),
  });
}
export type Notes = v.InferOutput<ReturnType<typeof notesSchema>>;
export type Editor = Notes["adding"];

const emptyEditor = (places: number): Editor => ({ draft: emptyDraft(places), typing: "guess" });

export const UNSCORED = { farnarkles: undefined, arkles: undefined, typing: "farnarkles" } as const;

export const newNotes = (places: number): Notes => ({
  rows: [],
  adding: emptyEditor(places),
  earlier: [],
});

export const openEditor = (notes: Notes) => notes.editing?.editor ?? notes.adding;

export function alter(notes: Notes, edit: (editor: Editor) => Partial<Editor>): Notes {
  const editor = { ...openEditor(notes), ...edit(openEditor(notes)) };
  return notes.editing
    ? { ...notes, editing: { ...notes.editing, editor } }
    : { ...notes, adding: editor };
}

/** Puts a guess in the next row. An edit of an old row stays open, unless it has changed nothing. */
export function withGuess(notes: Notes, guess: number[]): Notes {
  const adding = { ...UNSCORED, draft: draftOf(guess) };
  const [editor, old] = [notes.editing?.editor, notes.rows[notes.editing?.index ?? -1]];
  const isAsItWas =
    `${editor?.draft.tiles}` === `${old?.guess}` &&
    editor?.farnarkles === old?.farnarkles &&
    editor?.arkles === old?.arkles;
  return { ...(isAsItWas ? stopEditing(notes) : notes), adding };
}

export const stopEditing = (notes: Notes): Notes => ({ ...notes, editing: undefined });

/** An edit goes on as long as its row is still there. */
function replaced(notes: Notes, rows: Row[], earlier: Row[][]): Notes {
  const index = notes.editing?.index ?? -1;
  const isThere = JSON.stringify(rows[index]) === JSON.stringify(notes.rows[index]);
  return { ...(isThere ? notes : stopEditing(notes)), rows, earlier };
}

export const withRows = (notes: Notes, rows: Row[]) =>
  replaced(notes, rows, [...notes.earlier, notes.rows].slice(-MOST_UNDONE));

/** Another game takes this one's place, so nothing of a half-written row is left. */
export const startAgain = (notes: Notes, rows: Row[]): Notes => ({
  ...withRows(stopEditing(notes), rows),
  adding: emptyEditor(notes.adding.draft.tiles.length),
});

export const undo = (notes: Notes) =>
  replaced(notes, notes.earlier.at(-1) ?? notes.rows, notes.earlier.slice(0, -1));

export const removeRow = (notes: Notes, index: number) =>
  withRows(
    stopEditing(notes),
    notes.rows.filter((_, i) => i !== index),
  );

export const editRow = (notes: Notes, index: number, { guess, ...score }: Row): Notes => ({
  ...notes,
  editing: { index, editor: { draft: draftOf(guess), ...score, typing: "guess" } },
});

/** One count is enough, and the other is then 0. This is both what is shown and what is saved. */
export const scoreOf = ({ farnarkles, arkles }: Editor) =>
  farnarkles === undefined && arkles === undefined
    ? undefined
    : { farnarkles: farnarkles ?? 0, arkles: arkles ?? 0 };

export function rowOf(editor: Editor): Row {
  const [guess, score] = [finished(editor.draft), scoreOf(editor)];
  if (!score) throw new Error("choose the score that it got, even if that is 0");
  return { guess, ...score };
}

export function saveRow(notes: Notes): Notes {
  const row = rowOf(openEditor(notes));
  if (notes.editing)
    return withRows(stopEditing(notes), withAt(notes.rows, notes.editing.index, row));
  return { ...withRows(notes, [...notes.rows, row]), adding: emptyEditor(row.guess.length) };
}
