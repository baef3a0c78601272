// Every game that this browser has kept, on any board. A game has one key, however its link was spelt.

import * as v from "valibot";
import { referee } from "../engine/engine";
import { isSameBoard, keyOf, type Link, readLink, writeLink } from "../link";
import { allKeys, Count, load, note, recall, rename } from "../storage";

/** As much of a game of either view as a list needs. */
const Summary = v.object({
  guesses: v.optional(v.array(v.array(Count)), []),
  draft: v.optional(v.object({ tiles: v.array(Count) }), { tiles: [] }),
  gaveUp: v.optional(v.boolean(), false),
  playedAt: v.optional(v.number(), 0),
  rows: v.optional(v.array(v.unknown()), []),
});
export type SavedGame = v.InferOutput<typeof Summary> & { link: Link; seenAt: number };

/** The link of each key that holds a game. */
function savedLinks(): [key: string, link: Link][] {
  return allKeys().flatMap((key): [string, Link][] => {
    try {
      const link = readLink(key);
      return link.view === "helper" || link.seed !== undefined ? [[key, link]] : [];
    } catch {
      return [];
    }
  });
}

/** Those that have begun, and the one that was last open first. */
export function savedGames(): SavedGame[] {
  const games = savedLinks().flatMap(([key, link]) => {
    const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), Summary), load(key));
    if (!success) return [];
    const { guesses, draft, rows, playedAt } = output;
    const seenAt = Math.max(playedAt, Number(recall(`opened ${key}`) ?? 0));
    const hasBegun = guesses.length + rows.length > 0 || draft.tiles.some(Boolean);
    return hasBegun ? [{ ...output, link, seenAt }] : [];
  });
  return games.sort((a, b) => b.seenAt - a.seenAt);
}

/** Another game of the same secret, that nothing is saved under. */
export function unused(link: Link): Link {
  const numbered = (game: number) => ({ ...link, game: game > 1 ? game : undefined });
  let game = 1;
  while (load(keyOf(numbered(game))) !== null) game++;
  return numbered(game);
}

/** Checks a link's board and seed, and spells each in the one way. */
export async function respelt(link: Link): Promise<Link> {
  const board = { ...link.board, symbols: (await referee.ask("describe", link.board)).symbols };
  if (link.seed === undefined) return { ...link, board };
  await referee.ask("judge", { board, seed: link.seed, guesses: [] });
  return { ...link, board, seed: `${BigInt(link.seed)}` };
}

/** Games used to be saved as their links were typed. Each such game moves to a key of its own. */
export async function moveOldGames() {
  const mayBeOld = ([, { board, seed }]: [string, Link]) =>
    board.symbols || /^\D|^0./.test(seed ?? "");
  for (const [key, link] of savedLinks().filter(mayBeOld)) {
    try {
      const right = await respelt(link);
      if (keyOf(right) === key || load(key) === null) continue;
      const moved = unused(right);
      rename(key, keyOf(moved));
      if (keyOf(readLink(recall("last") ?? "play")) === key) note("last", writeLink(moved));
    } catch {
      // It stays where it is.
    }
  }
}

export function noteVisit(link: Link) {
  note("last", writeLink(link));
  note(`opened ${keyOf(link)}`, `${Date.now()}`);
  if (link.seed !== undefined)
    note(keyOf({ view: link.view, board: link.board }), `${link.seed} ${link.game ?? ""}`);
}

/** The game that Play last showed on this link's board, if it has shown any. */
export function lastOnBoard({ view, board }: Link): Link | undefined {
  const [seed, game] = recall(keyOf({ view, board }))?.split(" ") ?? [];
  if (seed) return { view, board, seed, game: Number(game) || undefined };
  const links = savedGames().map((game) => game.link);
  return links.find((link) => link.view === view && isSameBoard(link.board, board));
}
