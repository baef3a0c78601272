// The coach's best guess.

import { Guess } from "./pegs";

type Props = { guess: number[]; canWin: boolean; onTake: (guess: number[]) => void };

export function Suggestion({ guess, canWin, onTake }: Props) {
  return (
    <>
      <div class="suggestion">
        <span class="unseen">The best guess is</span>
        <Guess tiles={guess} />
        <button
          type="button"
          class="button"
          aria-label="Use this guess"
          onClick={() => onTake(guess)}
        >
          Use
        </button>
      </div>
      {!canWin && (
        <small>
          That cannot be the secret, but its score tells so much that it is worth the turn.
        </small>
      )}
    </>
  );
}

/** It shows only if the wait is long enough to notice. */
export const Thinking = () => <p class="thinking">Thinking…</p>;
