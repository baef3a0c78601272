// The frame round the three views. The address says which is shown, and on what board.

import { useEffect, useState } from "preact/hooks";
import { BoardPicker } from "./board/picker";
import { type Table, TableContext, tableFor } from "./board/table";
import { referee } from "./engine/engine";
import { warmUp } from "./engine/warm-up";
import { GameList } from "./games/list";
import { lastOnBoard, moveOldGames, noteVisit, respelt, savedGames } from "./games/saved";
import { Helper } from "./helper/helper";
import { freshSeed, type Link, readLink, VIEWS, writeLink } from "./link";
import { Play } from "./play/play";
import { Proof } from "./proof/proof";
import { recall } from "./storage";
import { Voice } from "./voice";
import { capital, messageOf, sentence } from "./words";

type Place = { link: Link; table: Table };

const moving = moveOldGames();

/** Checks the address, and fills in what it leaves out from the last visit. */
async function follow(address: string): Promise<Place> {
  await moving;
  const { view, seed, ...rest } = readLink(address || (recall("last") ?? "play"));
  let link = await respelt({ view, seed: view === "play" ? seed : undefined, ...rest });
  if (view === "play" && seed === undefined)
    link = await respelt(lastOnBoard(link) ?? { view, board: link.board, seed: freshSeed() });
  return { link, table: tableFor(link.board, await referee.ask("describe", link.board)) };
}

function remember(link: Link) {
  history.replaceState(null, "", `#${writeLink(link)}`);
  document.title = `${capital(link.view)} · Farnarkle`;
  noteVisit(link);
}

function usePlace(): Place | string | undefined {
  const [place, setPlace] = useState<Place | string>();
  useEffect(() => {
    const arrive = async () => {
      const { hash } = location;
      const found = await follow(hash.slice(1)).catch(messageOf);
      if (hash !== location.hash) return;
      setPlace(found);
      if (typeof found !== "string") remember(found.link);
    };
    // If the page cannot run, arriving says so.
    arrive()
      .then(warmUp)
      .catch(() => {});
    addEventListener("hashchange", arrive);
    return () => removeEventListener("hashchange", arrive);
  }, []);
  return place;
}

export function App() {
  const place = usePlace();
  const link = typeof place === "object" ? place.link : undefined;
  return (
    <>
      <header>
        <h1>
          <span class="logo" aria-hidden="true">
            <i />
            <i />
            <i />
            <i />
          </span>
          Farnarkle
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a
              key={view}
              href={`#${link ? writeLink({ view, board: link.board }) : view}`}
              aria-current={view === link?.view ? "page" : undefined}
            >
              {capital(view)}
            </a>
          ))}
        </nav>
        {link && <BoardPicker link={link} />}
      </header>
      <main>
        {typeof place === "object" && <View {...place} />}
        {typeof place === "string" && <Refusal why={place} />}
      </main>
      <footer>
        Everything runs in this page, and nothing is sent anywhere. The game comes from lab 5 of
        COMP1511 at UNSW.
      </footer>
      <Voice />
    </>
  );
}

function Refusal({ why }: { why: string }) {
  return (
    <div class="stack stop">
      <section class="card" role="alert">
        <h2>This link cannot be opened</h2>
        <p>{sentence(why)}</p>
        <p>It may have been cut short. Your games are as you left them.</p>
        <a class="button main" href={`#${recall("last") ?? "play"}`}>
          {recall("last") ? "Back to your games" : "Start a new game"}
        </a>
      </section>
      <GameList games={savedGames()} />
    </div>
  );
}

function View({ link, table }: Place) {
  const key = writeLink(link);
  return (
    <TableContext.Provider value={table}>
      {link.seed !== undefined && <Play key={key} link={link} seed={link.seed} />}
      {link.view === "helper" && <Helper key={key} link={link} />}
      {link.view === "proof" && <Proof key={key} />}
    </TableContext.Provider>
  );
}
