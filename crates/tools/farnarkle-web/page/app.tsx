// The frame round the three views. The address says which is shown, and on what board.

import { useEffect, useState } from "preact/hooks";
import { BoardPicker } from "./board/picker";
import { type Table, TableContext, tableFor } from "./board/table";
import { referee } from "./engine/engine";
import { warmUp } from "./engine/warm-up";
import { Helper } from "./helper/helper";
import { freshSeed, keyOf, type Link, readLink, VIEWS, writeLink } from "./link";
import { Play } from "./play/play";
import { Proof } from "./proof/proof";
import { note, recall } from "./storage";
import { Voice } from "./voice";
import { capital, messageOf, sentence } from "./words";

type Place = { link: Link; table: Table };

/** Checks the address, and fills in what it leaves out from the last visit. */
async function follow(address: string): Promise<Place> {
  const { view, board, seed } = readLink(address || (recall("last") ?? "play"));
  const table = tableFor(board, await referee.ask("describe", board));
  if (view !== "play") return { link: { view, board }, table };
  const link = { view, board, seed: seed ?? recall(keyOf({ view, board })) ?? freshSeed() };
  await referee.ask("judge", { board, seed: link.seed, guesses: [] });
  return { link, table };
}

function remember(link: Link) {
  history.replaceState(null, "", `#${writeLink(link)}`);
  document.title = `${capital(link.view)} · Farnarkle`;
  note("last", writeLink(link));
  if (link.seed !== undefined) note(keyOf({ ...link, seed: undefined }), link.seed);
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
        {typeof place === "string" && (
          <section class="card stop" role="alert">
            <h2>This link cannot be opened</h2>
            <p>{sentence(place)}</p>
            <p>Your games are as you left them.</p>
            <a class="button main" href={`#play?seed=${freshSeed()}`}>
              Start a new game
            </a>
          </section>
        )}
      </main>
      <footer>
        Everything runs in this page, and nothing is sent anywhere. The game comes from lab 5 of
        COMP1511 at UNSW.
      </footer>
      <Voice />
    </>
  );
}

function View({ link, table }: Place) {
  const key = writeLink(link);
  return (
    <TableContext.Provider value={table}>
      {link.seed !== undefined && <Play key={key} seed={link.seed} />}
      {link.view === "helper" && <Helper key={key} />}
      {link.view === "proof" && <Proof key={key} />}
    </TableContext.Provider>
  );
}
