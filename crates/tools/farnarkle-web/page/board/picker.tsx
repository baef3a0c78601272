// Choosing a board: a game with a name, or one of your own.

import { useRef, useState } from "preact/hooks";
import type { Board } from "../../generated/bindings";
import { referee } from "../engine/engine";
import { go, isSameBoard, LAB, type Link, wholeNumber } from "../link";
import { sentence } from "../words";
import { PRESETS, presetFor } from "./presets";

export function BoardPicker({ link }: { link: Link }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const choose = (board: Board) => {
    dialog.current?.close();
    go({ view: link.view, board });
  };
  return (
    <>
      <button
        type="button"
        class="button picker"
        aria-haspopup="dialog"
        onClick={() => dialog.current?.showModal()}
      >
        <span class="unseen">Board: </span>
        <span>{presetFor(link.board).name}</span>
      </button>
      <dialog ref={dialog} class="card" aria-labelledby="boards">
        <div class="spread">
          <h2 id="boards">Choose a board</h2>
          <button type="button" class="button quiet" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <div class="presets">
          {PRESETS.map(({ name, about, board }) => (
            <button
              key={name}
              type="button"
              class="button"
              aria-pressed={isSameBoard(board, link.board)}
              onClick={() => choose(board)}
            >
              <b>{name}</b> <small>{about}</small>
            </button>
          ))}
        </div>
        <OwnBoard key={JSON.stringify(link.board)} now={link.board} onChoose={choose} />
      </dialog>
    </>
  );
}

function OwnBoard({ now, onChoose }: { now: Board; onChoose: (board: Board) => void }) {
  const [symbols, setSymbols] = useState(now.symbols);
  const [error, setError] = useState("");
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const count = (name: string) => wholeNumber(name, `${form.get(name)}`.trim());
    try {
      const maxTile = symbols.trim() ? LAB.maxTile : count("largest tile");
      const board = {
        tiles: count("tiles"),
        maxTile,
        symbols: symbols.trim(),
        repeats: form.has("repeats"),
      };
      await referee.ask("describe", board);
      setError("");
      onChoose(board);
    } catch (error) {
      setError(sentence(error));
    }
  };
  return (
    <form class="own" onSubmit={submit}>
      <h3>Or make your own</h3>
      <label>
        Tiles in a guess <input name="tiles" inputMode="numeric" defaultValue={`${now.tiles}`} />
      </label>
      <label>
        Largest tile{" "}
        <input
          name="largest tile"
          inputMode="numeric"
          defaultValue={`${now.maxTile}`}
          disabled={symbols.trim() !== ""}
        />
      </label>
      <label class="wide">
        Symbols, in place of numbers
        <input
          value={symbols}
          onInput={(event) => setSymbols(event.currentTarget.value)}
          placeholder="RGBYOP, or cat,dog,owl"
          autocapitalize="off"
          spellcheck={false}
        />
      </label>
      <label class="wide tick">
        <input type="checkbox" name="repeats" defaultChecked={now.repeats} /> A tile may repeat
      </label>
      <small class="wide">
        Up to 8 tiles of 16, 5 of 32, or 16 of 4. Each board keeps its own game.
      </small>
      <p class="wide error" role="alert">
        {error}
      </p>
      <button type="submit" class="button main wide">
        Use this board
      </button>
    </form>
  );
}
