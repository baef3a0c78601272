// The board once a game is over.

import type { Judged } from "../../generated/bindings";
import { focusOnce, jumpTo } from "../board/entry";
import { useShape } from "../board/pegs";
import { counted } from "../words";
import { Secret, Turn } from "./rows";
import { NewGame } from "./share";

type Props = { judged: Judged; hints: number; onAgain: () => void };

export function Ending({ judged: { secret, rows, won, outOfTurns }, hints, onAgain }: Props) {
  const help = hints > 0 ? `, with ${counted(hints, "hint")}` : "";
  const turns = counted(rows.length, "turn");
  return (
    <section
      class={`card tray ending ${won ? "won" : ""}`}
      style={useShape()}
      aria-label="The board"
    >
      <h2 tabIndex={-1} ref={focusOnce}>
        {won
          ? `You win in ${turns}${help}`
          : outOfTurns
            ? `That was the last of ${turns}`
            : "This was the secret"}
      </h2>
      <div class="buttons even">
        {rows.length > 0 && (
          <button type="button" class="button when-stacked" onClick={() => jumpTo("review")}>
            See the review
          </button>
        )}
        <button type="button" class="button" onClick={onAgain}>
          Same secret again
        </button>
        <NewGame class="button main" />
      </div>
      <Secret tiles={secret} />
      <ol class="rows">
        {rows.map((row, i) => (
          <Turn key={i} number={i + 1} row={row} />
        ))}
      </ol>
    </section>
  );
}
