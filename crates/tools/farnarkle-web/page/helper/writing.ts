// The row that is being written. It is only ever text: a tap rewrites the text, the pegs are drawn
// from it, and the reader decides what it means.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import * as v from "valibot";
import type { Glimpse, Row } from "../../generated/bindings";
import type { Table } from "../board/table";
import { note, recall } from "../storage";
import type { Notes, OldRow } from "./notes";

const Texts = v.object({
  /** The next row, or several. It waits while an old one is edited. */
  adding: v.string(),
  /** The edit holds only while its row is as it `was`. */
  editing: v.optional(v.object({ index: v.number(), was: v.string(), text: v.string() })),
});
type Texts = v.InferOutput<typeof Texts>;

/** Such as "5 6 7 8: 1 2". A row that is `whole` has a mark for all that it lacks, so no part can pass for a score. */
export function textOf({ tiles, counts }: Glimpse, table: Table, isWhole = false): string {
  const hole = table.tiles.some(({ name }) => name.startsWith("?")) ? "¿" : "?";
  const names = tiles.map((tile) => table.tiles[tile - 1]?.name ?? hole);
  if (counts.length > 0) return `${names.join(" ")}: ${counts[0]} ${counts[1] ?? 0}`;
  if (isWhole) return `${names.join(" ")}: ${hole}`;
  if (!tiles.includes(0)) return `${names.join(" ")}: `;
  const written = names.slice(0, tiles.findLastIndex(Boolean) + 1);
  return written.map((name) => `${name} `).join("");
}

function textsIn({ rows, adding, editing }: Notes, table: Table): Texts {
  const text = ({ draft, farnarkles, arkles }: OldRow, isWhole = false) => {
    const counts = (farnarkles ?? arkles) === undefined ? [] : [farnarkles ?? 0, arkles ?? 0];
    return textOf({ tiles: draft.tiles, counts }, table, isWhole);
  };
  const unread = recall("unread");
  if (unread) note("unread", "");
  return {
    adding: [unread, adding && text(adding)].filter(Boolean).join("\n"),
    editing: editing && {
      index: editing.index,
      was: JSON.stringify(rows[editing.index]) ?? "",
      text: text(editing.editor, true),
    },
  };
}

/** It changes at once, so that no key waits for a worker, and it is kept under the game's `key`. */
export function useWriting(key: string, notes: Notes, table: Table) {
  const keep = (texts: Texts) => {
    note(`writing ${key}`, JSON.stringify(texts));
    return texts;
  };
  const [texts, setTexts] = useState(() => {
    const saved = v.safeParse(v.pipe(v.string(), v.parseJson(), Texts), recall(`writing ${key}`));
    return saved.success ? saved.output : keep(textsIn(notes, table));
  });
  const latest = useRef(texts);
  const set = (change: Partial<Texts>) => {
    latest.current = keep({ ...latest.current, ...change });
    setTexts(latest.current);
  };
  const holds = JSON.stringify(notes.rows[texts.editing?.index ?? -1]) === texts.editing?.was;
  const editing = holds ? texts.editing : undefined;
  // Otherwise it would open again, if the same row came back.
  useLayoutEffect(() => {
    if (!holds) set({ editing: undefined });
  });
  return {
    /** The place of the old row that is being edited, if one is. */
    index: editing?.index,
    adding: texts.adding,
    /** What the field holds now, which may be newer than what has been drawn. */
    text: () => (editing && latest.current.editing?.text) ?? latest.current.adding,
    type: (text: string) => set(editing ? { editing: { ...editing, text } } : { adding: text }),
    setAdding: (adding: string) => set({ adding }),
    edit: (index: number, row: Row) => {
      const text = textOf({ tiles: row.guess, counts: [row.farnarkles, row.arkles] }, table);
      set({ editing: { index, was: JSON.stringify(row), text } });
    },
    stopEditing: () => set({ editing: undefined }),
  };
}
export type Writing = ReturnType<typeof useWriting>;
