// The rows of a game played elsewhere, and the one that is being written.

import * as v from "valibot";
import type { Row } from "../../generated/bindings";
import { type Draft, draftOf, draftSchema, emptyDraft, finished, withAt } from "../board/draft";
import type { Score, Table } from "../board/table";
import { Count } from "../storage";

const MOST_UNDONE = 20;

/** It will replace the row at `index`, or with none be added at the end. */
export type Editor = Score & { draft: Draft; index?: number };
/** `earlier` has the rows before each change, for undoing it. */
export type Notes = { rows: Row[]; editor: Editor; earlier: Row[][] };

export function notesSchema({ board, tiles }: Table) {
  const score = { farnarkles: Count, arkles: Count };
  const rows = v.array(v.object({ guess: v.array(Count), ...score }));
  const editor = v.object({
    draft: draftSchema(board.tiles, tiles.length),
    index: v.optional(Count),
    ...score,
  });
  return v.object({ rows, editor, earlier: v.array(rows) });
}

export const emptyEditor = (places: number): Editor => ({
  draft: emptyDraft(places),
  farnarkles: 0,
  arkles: 0,
});

export const closeEditor = (notes: Notes): Notes => ({
  ...notes,
  editor: emptyEditor(notes.editor.draft.tiles.length),
});

export const withRows = (notes: Notes, rows: Row[]): Notes => ({
  ...closeEditor(notes),
  rows,
  earlier: [...notes.earlier, notes.rows].slice(-MOST_UNDONE),
});

export const editRow = (
  notes: Notes,
  index: number,
  { guess, farnarkles, arkles }: Row,
): Notes => ({
  ...notes,
  editor: { draft: draftOf(guess), farnarkles, arkles, index },
});

export function saveRow(notes: Notes): Notes {
  const { draft, farnarkles, arkles, index } = notes.editor;
  const row = { guess: finished(draft), farnarkles, arkles };
  return withRows(
    notes,
    index === undefined ? [...notes.rows, row] : withAt(notes.rows, index, row),
  );
}

export function undo(notes: Notes): Notes {
  const rows = notes.earlier.at(-1);
  return rows ? { ...closeEditor(notes), rows, earlier: notes.earlier.slice(0, -1) } : notes;
}
