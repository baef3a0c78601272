// The rules and the keys, and their gist for a screen that has no room beside the board.

import { jumpTo } from "../board/entry";
import { Legend } from "../board/pegs";
import { useTable } from "../board/table";
import { counted } from "../words";

export const showRules = () => jumpTo("rules");

export function Gist({ backTo }: { backTo?: string }) {
  const { board } = useTable();
  return (
    <p class="gist">
      Find the {counted(board.tiles, "hidden tile")}.{" "}
      <button type="button" onClick={showRules}>
        How to play
      </button>{" "}
      {backTo && <a href={backTo}>Back to your last game</a>}
    </p>
  );
}

export function HowToPlay() {
  const { board, description, terms, tiles, spell } = useTable();
  const tile = spell([1]);
  return (
    <section class="card">
      <h2 id="rules" tabIndex={-1}>
        How to play
      </h2>
      <p>
        Find the secret in as few guesses as you can. It is {description}. Each guess gets a score,
        which does not say which tile earned what.
      </p>
      <Legend />
      {board.repeats && board.tiles > 1 && (
        <p>
          No tile counts twice, and {terms[0]}s are counted first. If the secret has one {tile} and
          your guess has two, only one of yours scores.
        </p>
      )}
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
