// A game against a seed's secret, and the moves that change it. Scores are never saved: the
// rules give them afresh.

import * as v from "valibot";
import type { Judged } from "../../generated/bindings";
import { type Draft, draftOf, draftSchema, emptyDraft, finished, withAt } from "../board/draft";
import type { Table } from "../board/table";
import { Count } from "../storage";

export type Game = {
  guesses: number[][];
  draft: Draft;
  /** For each place, whether its peg is carried on from the last guess. */
  kept: boolean[];
  /** The turn, from 1, of each hint. After an Undo, one turn may have had several. */
  hinted: number[];
  /** Whether the hint for this very position has been counted. */
  hasHint?: boolean;
  /** The time of the last guess, in milliseconds. */
  playedAt?: number;
  gaveUp: boolean;
};

export const gameSchema = ({ board, tiles }: Table) =>
  v.object({
    guesses: v.array(v.array(Count)),
    draft: draftSchema(board.tiles, tiles.length),
    kept: v.pipe(v.array(v.boolean()), v.length(board.tiles)),
    hinted: v.array(Count),
    hasHint: v.optional(v.boolean()),
    playedAt: v.optional(v.number()),
    gaveUp: v.boolean(),
  });

export const newGame = (places: number): Game => ({
  guesses: [],
  draft: emptyDraft(places),
  kept: Array(places).fill(false),
  hinted: [],
  gaveUp: false,
});

export const isOver = (game: Game, judged: Judged) =>
  game.gaveUp || judged.won || judged.outOfTurns;

/** A peg that is changed or deleted is no longer kept. */
export function withDraft(game: Game, draft: Draft): Game {
  const kept = game.kept.map(
    (isKept, place) => isKept && draft.tiles[place] === game.draft.tiles[place],
  );
  return { ...game, draft, kept };
}

export function enter(game: Game): Game {
  const tiles = finished(game.draft);
  const draft = draftOf(tiles.map((tile, place) => (game.kept[place] ? tile : 0)));
  return {
    ...game,
    guesses: [...game.guesses, tiles],
    draft,
    hasHint: false,
    playedAt: Date.now(),
  };
}

/** The guess comes back as the draft, so that one peg of it can be changed. */
export function undo(game: Game): Game {
  const last = game.guesses.at(-1);
  if (!last) throw new Error("there is nothing to undo");
  return {
    ...game,
    guesses: game.guesses.slice(0, -1),
    draft: draftOf(last),
    kept: last.map(() => false),
    hasHint: false,
  };
}

export function noteHint(game: Game): Game {
  const turn = game.guesses.length + 1;
  const isCounted = game.hasHint ?? game.hinted.includes(turn);
  return isCounted ? game : { ...game, hinted: [...game.hinted, turn], hasHint: true };
}

export function toggleKept(game: Game, place: number): Game {
  const tile = game.guesses.at(-1)?.[place];
  if (tile === undefined) return game;
  const draft = draftOf(withAt(game.draft.tiles, place, game.kept[place] ? 0 : tile));
  return { ...game, draft, kept: withAt(game.kept, place, !game.kept[place]) };
}
