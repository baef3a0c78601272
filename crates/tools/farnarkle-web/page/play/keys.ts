// What each key does to a guess.

import { backspace, clear, type Edit, put, refuse, step } from "./draft";
import type { Table } from "./table";

export const isCharacter = (key: string) => [...key].length === 1;

/** What people type between tiles, or between a guess and its score. */
export const isGap = (key: string) => isCharacter(key) && " ,-:;/".includes(key);

/** The tile that a key types, or 0. */
export const tileFor = (key: string, { tiles }: Table) =>
  tiles.findIndex((it) => it.key === key.toLowerCase()) + 1;

const OTHERS: Record<string, Edit> = {
  Backspace: backspace,
  Delete: clear(),
  ArrowLeft: step(-1),
  ArrowRight: step(1),
};

/** Every character does something, even if that is only to be refused. */
export function editFor(key: string, table: Table): Edit | undefined {
  if (!isCharacter(key)) return OTHERS[key];
  const tile = tileFor(key, table);
  if (tile > 0) return (draft) => (draft.refusal ? draft : put(tile)(draft));
  return isGap(key) ? (draft) => draft : refuse(`"${key}" is not a tile`);
}
