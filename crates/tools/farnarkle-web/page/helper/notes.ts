// The rows of a game played elsewhere, and what they were before each change.

import * as v from "valibot";
import type { Row } from "../../generated/bindings";
import { Count } from "../storage";

const MOST_UNDONE = 20;

const Rows = v.array(v.object({ guess: v.array(Count), farnarkles: Count, arkles: Count }));
/** A row that was half written, as earlier pages saved it. */
const OldRow = v.object({
  draft: v.object({ tiles: v.array(Count) }),
  farnarkles: v.optional(Count),
  arkles: v.optional(Count),
});
export type OldRow = v.InferOutput<typeof OldRow>;

export const Notes = v.object({
  rows: Rows,
  earlier: v.array(Rows),
  adding: v.optional(OldRow),
  editing: v.optional(v.object({ index: Count, editor: OldRow })),
});
export type Notes = v.InferOutput<typeof Notes>;
export type Change = (edit: (notes: Notes) => Notes | Promise<Notes>) => Promise<unknown>;

export const withRows = (notes: Notes, rows: Row[]): Notes => ({
  rows,
  earlier: [...notes.earlier, notes.rows].slice(-MOST_UNDONE),
});

export const undo = ({ rows, earlier }: Notes): Notes => ({
  rows: earlier.at(-1) ?? rows,
  earlier: earlier.slice(0, -1),
});

export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
