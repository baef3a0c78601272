// The Play view: the board, and beside it the rules or the review.

import { useTable } from "../board/table";
import { referee } from "../engine/engine";
import { keyOf } from "../link";
import { useSaved } from "../storage";
import { Ending } from "./ending";
import { gameSchema, isOver, newGame } from "./game";
import { Playing } from "./playing";
import { Review } from "./review";
import { HowToPlay } from "./rules";
import { Share } from "./share";
import { UnfinishedCard, useUnfinished } from "./unfinished";

export function Play({ seed }: { seed: string }) {
  const table = useTable();
  const { board } = table;
  const { now, trouble, change } = useSaved(
    keyOf({ view: "play", board, seed }),
    gameSchema(table),
    newGame(board.tiles),
    ({ guesses }) => referee.ask("judge", { board, seed, guesses }),
  );
  const unfinished = useUnfinished(seed);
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
            <Playing
              game={now.state}
              rows={now.view.rows}
              change={change}
              backTo={unfinished[0]?.href}
            />
          )}
          <div class="stack">
            {over ? now.view.rows.length > 0 && <Review rows={now.view.rows} /> : <HowToPlay />}
            {unfinished.length > 0 && <UnfinishedCard games={unfinished} />}
            <Share seed={seed} />
          </div>
        </div>
      )}
    </>
  );
}
