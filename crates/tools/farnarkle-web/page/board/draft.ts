// A guess that is being put together.

import * as v from "valibot";
import { Count } from "../storage";

export type Draft = {
  /** A tile of 0 is an empty place. */
  tiles: number[];
  /** Where the next tile goes. */
  cursor: number;
  /** Whether it came whole, as from Undo, and the person has not yet chosen a place in it. */
  isUntouched?: boolean;
  /** Why a key was refused. Later keys would land in the wrong places, so they are dropped too. */
  refusal?: string;
};
export type Edit = (draft: Draft) => Draft;

export const draftSchema = (places: number, maxTile: number) =>
  v.object({
    tiles: v.pipe(v.array(v.pipe(Count, v.maxValue(maxTile))), v.length(places)),
    cursor: v.pipe(Count, v.maxValue(places - 1)),
    isUntouched: v.optional(v.boolean()),
    refusal: v.optional(v.string()),
  });

export const draftOf = (tiles: number[]): Draft => ({
  tiles,
  cursor: Math.max(0, tiles.indexOf(0)),
  isUntouched: !tiles.includes(0),
});

export const emptyDraft = (places: number) => draftOf(Array(places).fill(0));

export const withAt = <T>(list: T[], place: number, thing: T) =>
  list.map((old, i) => (i === place ? thing : old));

export const select =
  (place: number): Edit =>
  ({ tiles }) => ({ tiles, cursor: Math.max(0, Math.min(place, tiles.length - 1)) });

export const step =
  (by: number): Edit =>
  (draft) =>
    select(draft.cursor + by)(draft);

/** Moves on to the next empty place. In a row that was full already, it types over the next tile. */
export const put =
  (tile: number, place?: number): Edit =>
  (draft) => {
    const at = place ?? draft.cursor;
    const tiles = withAt(draft.tiles, at, tile);
    const empty = [tiles.indexOf(0, at), tiles.indexOf(0)].find((it) => it >= 0);
    return select(empty ?? (draft.tiles[at] ? at + 1 : at))({ tiles, cursor: at });
  };

export const clear =
  (place?: number): Edit =>
  ({ tiles, cursor }) => ({ tiles: withAt(tiles, place ?? cursor, 0), cursor: place ?? cursor });

/** Takes back a refused key. Otherwise it clears the nearest tile up to the cursor, or else the last. */
export const backspace: Edit = (draft) => {
  const { tiles, cursor, isUntouched, refusal } = draft;
  if (refusal) return { ...draft, refusal: undefined };
  const near = isUntouched ? -1 : tiles.findLastIndex((tile, place) => tile > 0 && place <= cursor);
  const place = near < 0 ? tiles.findLastIndex((tile) => tile > 0) : near;
  return place < 0 ? draft : clear(place)(draft);
};

export const refuse =
  (why: string): Edit =>
  (draft) => ({ ...draft, refusal: draft.refusal ?? why });

export const swap =
  (a: number, b: number): Edit =>
  ({ tiles }) =>
    draftOf(withAt(withAt(tiles, a, tiles[b] ?? 0), b, tiles[a] ?? 0));

export function finished({ tiles, refusal }: Draft): number[] {
  if (refusal) throw new Error(refusal);
  if (tiles.includes(0)) throw new Error(`place ${tiles.indexOf(0) + 1} is empty`);
  return tiles;
}
