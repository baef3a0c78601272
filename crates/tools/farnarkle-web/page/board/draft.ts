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
  /** The places of the tiles that have been put since one was chosen, in order. */
  placed?: number[];
  /** Whether the last of them finished the guess, so that there is no place for another. */
  isFull?: boolean;
  /** Why a key was refused. Later keys would land in the wrong places, so they are dropped too. */
  refusal?: string;
};
export type Edit = (draft: Draft) => Draft;

export const NO_PLACE = "the guess has no place for another tile";

export const draftSchema = (places: number, maxTile: number) =>
  v.object({
    tiles: v.pipe(v.array(v.pipe(Count, v.maxValue(maxTile))), v.length(places)),
    cursor: v.pipe(Count, v.maxValue(places - 1)),
    isUntouched: v.optional(v.boolean()),
    placed: v.optional(v.array(v.pipe(Count, v.maxValue(places - 1)))),
    isFull: v.optional(v.boolean()),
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
    if (draft.isFull && place === undefined) throw new Error(NO_PLACE);
    const at = place ?? draft.cursor;
    const tiles = withAt(draft.tiles, at, tile);
    const empty = [tiles.indexOf(0, at), tiles.indexOf(0)].find((it) => it >= 0);
    const isFull = empty === undefined && (draft.tiles[at] === 0 || at === tiles.length - 1);
    const placed = [...(draft.placed ?? []).filter((other) => other !== at), at];
    return { tiles, cursor: empty ?? (isFull ? at : at + 1), placed, isFull };
  };

export const clear =
  (place?: number): Edit =>
  ({ tiles, cursor }) => ({ tiles: withAt(tiles, place ?? cursor, 0), cursor: place ?? cursor });

/**
 * Takes back a refused key, or else the tile that was last put. Otherwise it clears the nearest tile up
 * to the cursor, or else the last.
 */
export const backspace: Edit = (draft) => {
  const { tiles, cursor, isUntouched, refusal, placed = [] } = draft;
  if (refusal) return { ...draft, refusal: undefined };
  if (placed.length > 0) return { ...clear(placed.at(-1))(draft), placed: placed.slice(0, -1) };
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
