// The pegs of the row that is being written, and what a tap does to its text.

import { useRef, useState } from "preact/hooks";
import type { Row } from "../../generated/bindings";
import { type Draft, draftOf, type Edit } from "../board/draft";
import { useTable } from "../board/table";
import { referee, useAnswer } from "../engine/engine";
import { isSame } from "./notes";
import { textOf, type Writing } from "./writing";

type Pegs = { draft: Draft; counts: number[] };

/** Several lines may be a whole game, with a header of its own, so they have no pegs. */
const isOneLine = (text: string) => !text.trim().includes("\n");
const filled = (tiles: number[]) => tiles.filter(Boolean).length;

export function useTaps(rows: Row[], writing: Writing, onError: (error: unknown) => void) {
  const table = useTable();
  const question = (text: string) => ({
    game: { board: table.board, rows },
    text: isOneLine(text) ? text : "",
    editing: writing.index,
  });
  const seen = useRef({ tiles: Array<number>(table.board.tiles).fill(0), counts: [] as number[] });
  seen.current = useAnswer(referee, "glimpse", question(writing.text())).answer ?? seen.current;

  // The cursor is where the last tap left it, unless the tiles have been typed over since.
  const [tapped, redraw] = [useRef<Draft>(undefined), useState<Draft>()[1]];
  const draftFor = (tiles: number[]) =>
    tapped.current && isSame(tapped.current.tiles, tiles) ? tapped.current : draftOf(tiles);

  const queue = useRef<Promise<void>>(Promise.resolve());
  const apply = async (edit: (pegs: Pegs) => Pegs) => {
    const text = writing.text();
    if (!isOneLine(text)) throw new Error("add or delete the typed rows first");
    const before = await referee.ask("glimpse", question(text));
    const { draft, counts } = edit({ draft: draftFor(before.tiles), counts: before.counts });
    tapped.current = draft;
    seen.current = { tiles: draft.tiles, counts };
    redraw(draft);
    const line = textOf(seen.current, table, writing.index !== undefined);
    if (!isSame(seen.current, before)) writing.type(line);
  };
  const tap = (edit: (pegs: Pegs) => Pegs) => {
    queue.current = queue.current.then(() => apply(edit)).catch(onError);
  };

  return {
    draft: draftFor(seen.current.tiles),
    counts: seen.current.counts,
    /** A guess that loses a tile loses its score. */
    onEdit: (edit: Edit) =>
      tap(({ draft: old, counts }) => {
        const draft = edit(old);
        return { draft, counts: filled(draft.tiles) < filled(old.tiles) ? [] : counts };
      }),
    /** One count is enough, and the other is then 0. */
    onCount: (which: number, count: number) =>
      tap(({ draft, counts }) => ({
        draft,
        counts: [0, 1].map((i) => (i === which ? count : (counts[i] ?? 0))),
      })),
    /** Settles once the text has every tap so far. */
    done: () => queue.current,
  };
}
