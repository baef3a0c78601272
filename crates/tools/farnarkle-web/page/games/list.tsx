// The way back to a game that was left for a new one, or for a friend's link.

import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";
import { type Table, useTable } from "../board/table";
import { referee } from "../engine/engine";
import { keyOf, writeLink } from "../link";
import { allSaved } from "../storage";
import { counted } from "../words";
import { gameSchema, isOver } from "./game";

const MOST_LISTED = 8;

export type Unfinished = { seed: string; turns: number; href: string };

/** The other games on this board that have begun and not ended, the latest first. */
export function useUnfinished(current: string): Unfinished[] {
  const table = useTable();
  const [games, setGames] = useState<Unfinished[]>([]);
  useEffect(() => {
    findUnfinished(table, current).then(setGames);
  }, [table, current]);
  return games;
}

async function findUnfinished(table: Table, current: string): Promise<Unfinished[]> {
  const { board } = table;
  const saved = allSaved(keyOf({ view: "play", board, seed: "" }));
  const games = saved.flatMap(([seed, value]) => {
    const { success, output } = v.safeParse(gameSchema(table), value);
    return success && seed !== current && output.guesses.length > 0 ? [{ seed, game: output }] : [];
  });
  games.sort((a, b) => (b.game.playedAt ?? 0) - (a.game.playedAt ?? 0));
  const found: Unfinished[] = [];
  for (const { seed, game } of games) {
    const { guesses } = game;
    const judged = await referee.ask("judge", { board, seed, guesses }).catch(() => undefined);
    if (!judged || isOver(game, judged)) continue;
    const href = `#${writeLink({ view: "play", board, seed })}`;
    if (found.push({ seed, turns: guesses.length, href }) === MOST_LISTED) break;
  }
  return found;
}

export function UnfinishedCard({ games }: { games: Unfinished[] }) {
  return (
    <section class="card">
      <h2>Unfinished games</h2>
      {games.map(({ seed, turns, href }) => (
        <a key={seed} class="button" href={href}>
          Go back to seed {seed}, after {counted(turns, "turn")}
        </a>
      ))}
    </section>
  );
}
