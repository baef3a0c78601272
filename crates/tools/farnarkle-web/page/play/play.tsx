// The Play view: the board, and beside it the rules or the review.

import { useState } from "preact/hooks";
import { useTable } from "../board/table";
import { referee } from "../engine/engine";
import { GameList } from "../games/list";
import { savedGames, unused } from "../games/saved";
import { go, keyOf, type Link, writeLink } from "../link";
import { useSaved } from "../storage";
import { Ending } from "./ending";
import { gameSchema, isOver, newGame } from "./game";
import { Playing } from "./playing";
import { Review } from "./review";
import { HowToPlay } from "./rules";
import { Share } from "./share";

export function Play({ link, seed }: { link: Link; seed: string }) {
  const table = useTable();
  const { board } = table;
  const { now, trouble, change } = useSaved(
    keyOf(link),
    gameSchema(table),
    newGame(board.tiles),
    ({ guesses }) => referee.ask("judge", { board, seed, guesses }),
  );
  const [others] = useState(() => savedGames().filter((it) => keyOf(it.link) !== keyOf(link)));
  const last = others.find((it) => it.link.view === "play");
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
              onAgain={() => go(unused(link))}
            />
          ) : (
            <Playing
              game={now.state}
              rows={now.view.rows}
              change={change}
              backTo={last && `#${writeLink(last.link)}`}
            />
          )}
          <div class="stack">
            {over ? now.view.rows.length > 0 && <Review rows={now.view.rows} /> : <HowToPlay />}
            <GameList games={others} />
            <Share seed={seed} />
          </div>
        </div>
      )}
    </>
  );
}
