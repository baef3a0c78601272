// Starting another game, and passing this one on.

import { useState } from "preact/hooks";
import { useTable } from "../board/table";
import { respelt } from "../games/saved";
import { freshSeed, go, shellFlags, writeLink } from "../link";
import { say } from "../voice";
import { sentence } from "../words";

/** The old game stays saved, and is listed. */
export function NewGame(props: { class: string }) {
  const { board } = useTable();
  const start = () => {
    go({ view: "play", board, seed: freshSeed() });
    say("A new game has started.");
  };
  return (
    <button type="button" class={props.class} onClick={start}>
      New game
    </button>
  );
}

export function Share({ seed }: { seed: string }) {
  const { board } = useTable();
  const [note, setNote] = useState({ text: "", isError: false });
  const copy = async () => {
    const address = new URL(`#${writeLink({ view: "play", board, seed })}`, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      const isLocal = location.protocol === "file:";
      setNote({
        text: isLocal
          ? "Copied. It names a file on this computer, so give a friend the seed."
          : "Copied.",
        isError: false,
      });
    } catch {
      setNote({
        text: `This browser would not copy it. The link is ${address}`,
        isError: true,
      });
    }
  };
  const draw = async (event: SubmitEvent) => {
    event.preventDefault();
    const seed = `${new FormData(event.target as HTMLFormElement).get("seed")}`.trim();
    try {
      go(await respelt({ view: "play", board, seed }));
    } catch (error) {
      setNote({ text: sentence(error), isError: true });
    }
  };
  return (
    <section class="card">
      <div class="spread">
        <h2>Share this secret</h2>
        <button type="button" class="button" onClick={copy}>
          Copy link
        </button>
      </div>
      <form class="seed" onSubmit={draw}>
        <label for="seed">Seed</label>
        <input id="seed" name="seed" inputMode="numeric" autocomplete="off" defaultValue={seed} />
        <button type="submit" class="button">
          Play this seed
        </button>
      </form>
      <p class={note.isError ? "error" : ""} role="status">
        {note.text}
      </p>
      <code>farnarkle play {shellFlags({ board, seed })}</code>
    </section>
  );
}
