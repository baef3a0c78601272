// A game against a seed's secret, and the moves that change it. Scores are never saved: the
// rules give them afresh.

import * as v from "valibot";
import type { Judged } from "../../generated/bindings";
import { type Draft, draftOf, draftSchema, emptyDraft, finished, withAt } from "../board/draft";
import type { Table } from "../board/table";
import { Count } from "../storage";

/** `kept` says, for each place, whether its peg is carried on from the last guess. */
export type Game = { guesses: number[][]; draft: Draft; kept: boolean[]; gaveUp: boolean };

export const gameSchema = ({ board, tiles }: Table) =>
  v.object({
    guesses: v.array(v.array(Count)),
    draft: draftSchema(board.tiles, tiles.length),
    kept: v.pipe(v.array(v.boolean()), v.length(board.tiles)),
    gaveUp: v.boolean(),
  });

export const newGame = (places: number): Game => ({
  guesses: [],
  draft: emptyDraft(places),
  kept: Array(places).fill(false),
  gaveUp: false,
});

export const isOver = (game: Game, judged: Judged) =>
  game.gaveUp || judged.won || judged.outOfTurns;

export function enter(game: Game): Game {
  const tiles = finished(game.draft);
  const kept = game.kept.map(
    (isKept, place) => isKept && tiles[place] === game.guesses.at(-1)?.[place],
  );
  const draft = draftOf(tiles.map((tile, place) => (kept[place] ? tile : 0)));
  return { ...game, guesses: [...game.guesses, tiles], draft, kept };
}

export function undo(game: Game): Game {
  if (game.guesses.length === 0) throw new Error("there is nothing to undo");
  return { ...newGame(game.kept.length), guesses: game.guesses.slice(0, -1) };
}

export function toggleKept(game: Game, place: number): Game {
  const tile = game.guesses.at(-1)?.[place];
  if (tile === undefined) return game;
  const { tiles } = game.draft;
  const released = tiles[place] === tile ? draftOf(withAt(tiles, place, 0)) : game.draft;
  const draft = game.kept[place] ? released : draftOf(withAt(tiles, place, tile));
  return { ...game, draft, kept: withAt(game.kept, place, !game.kept[place]) };
}
