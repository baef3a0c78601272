// The way back to any game.

import { useState } from "preact/hooks";
import { presetFor } from "../board/presets";
import { referee, useAnswer } from "../engine/engine";
import { keyOf, writeLink } from "../link";
import { counted } from "../words";
import type { SavedGame } from "./saved";

const FIRST_SHOWN = 6;

export function GameList({ games }: { games: SavedGame[] }) {
  const [showsAll, setShowsAll] = useState(false);
  if (games.length === 0) return null;
  return (
    <section class="card games">
      <h2>Your games</h2>
      {(showsAll ? games : games.slice(0, FIRST_SHOWN)).map((game) => (
        <GameLink key={keyOf(game.link)} {...game} />
      ))}
      {games.length > FIRST_SHOWN && (
        <button type="button" class="button quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${games.length}`}
        </button>
      )}
    </section>
  );
}

function GameLink({ link, guesses, gaveUp, rows }: SavedGame) {
  const { board, seed, game } = link;
  const { answer } = useAnswer(referee, "judge", seed ? { board, seed, guesses } : undefined);
  const state = answer?.won ? "won" : gaveUp || answer?.outOfTurns ? "lost" : "unfinished";
  const progress = seed
    ? `seed ${seed}, ${counted(guesses.length, "turn")}${answer ? `, ${state}` : ""}`
    : `Helper, ${counted(rows.length, "row")}`;
  return (
    <a class="button" href={`#${writeLink(link)}`}>
      <b>{presetFor(board).name}</b>{" "}
      <small>
        {progress}
        {game && ` (game ${game})`}
      </small>
    </a>
  );
}
