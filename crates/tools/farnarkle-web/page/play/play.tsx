// The Play view: the board, and beside it the rules or the review.

import { Legend } from "../board/pegs";
import { useTable } from "../board/table";
import { referee } from "../engine/engine";
import { writeLink } from "../link";
import { useSaved } from "../storage";
import { Ending } from "./ending";
import { gameSchema, isOver, newGame } from "./game";
import { Playing } from "./playing";
import { Review } from "./review";
import { Share } from "./share";

export function Play({ seed }: { seed: string }) {
  const table = useTable();
  const { board } = table;
  const { now, trouble, change } = useSaved(
    writeLink({ view: "play", board, seed }),
    gameSchema(table),
    newGame(board.tiles),
    ({ guesses }) => referee.ask("judge", { board, seed, guesses }),
  );
  const over = now && isOver(now.state, now.view);
  return (
    <>
      {trouble && (
        <p class="error banner" role="alert">
          {trouble}
        </p>
      )}
      {now && (
        <div class="columns">
          {over ? (
            <Ending
              hints={now.state.hinted.length}
              judged={now.view}
              onAgain={() => change(() => newGame(board.tiles))}
            />
          ) : (
            <Playing game={now.state} rows={now.view.rows} change={change} />
          )}
          <div class="stack">
            {over ? now.view.rows.length > 0 && <Review rows={now.view.rows} /> : <HowToPlay />}
            <Share seed={seed} />
          </div>
        </div>
      )}
    </>
  );
}

function HowToPlay() {
  const { description, tiles } = useTable();
  return (
    <section class="card">
      <h2>How to play</h2>
      <p>
        The secret is {description}. Each guess gets a score, which does not say which tile earned
        what.
      </p>
      <Legend />
      <p>
        Tap tiles, or drag them into place. Tap a peg of your last guess to keep it for the next.
      </p>
      <dl class="keys">
        <dt>
          <kbd>{tiles[0]?.key.toUpperCase()}</kbd> … <kbd>{tiles.at(-1)?.key.toUpperCase()}</kbd>
        </dt>
        <dd>Put a tile</dd>
        <dt>
          <kbd>Enter</kbd>
        </dt>
        <dd>Guess</dd>
        <dt>
          <kbd>←</kbd> <kbd>→</kbd>
        </dt>
        <dd>Choose a place</dd>
        <dt>
          <kbd>Backspace</kbd>
        </dt>
        <dd>Delete</dd>
        <dt>
          <kbd>=</kbd>
        </dt>
        <dd>Keep the peg above</dd>
        <dt>
          <kbd>?</kbd>
        </dt>
        <dd>Hint</dd>
        <dt>
          <kbd>Ctrl</kbd> <kbd>Z</kbd>
        </dt>
        <dd>Undo</dd>
      </dl>
    </section>
  );
}
