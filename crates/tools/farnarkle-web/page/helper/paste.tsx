// Typing rows, or pasting a whole game. The reader is the command line's.

import { useEffect, useState } from "preact/hooks";
import type { Board, Row } from "../../generated/bindings";
import { PRESETS, presetFor } from "../board/presets";
import { useTable } from "../board/table";
import { referee } from "../engine/engine";
import { go, isSameBoard } from "../link";
import { capital, counted, messageOf } from "../words";
import { type Notes, withRows } from "./notes";

/** What was typed and not yet taken. It outlasts the view, since it may need another board. */
let unread = { text: "", isWanted: false };

type Change = (edit: (notes: Notes) => Promise<Notes>) => Promise<unknown>;
/** `others` are boards on which the text would make a game by itself. */
type Outcome = { said: string; others?: Board[] };

const read = (board: Board, rows: Row[], text: string) =>
  referee.ask("read", { game: { board, rows }, text });

async function boardsThatRead(text: string, now: Board, numbered: Board): Promise<Board[]> {
  const boards = [now, ...PRESETS.map((it) => it.board), numbered];
  const found: Board[] = [];
  for (const board of boards.filter(
    (it, i) => boards.findIndex((other) => isSameBoard(it, other)) === i,
  )) {
    if (
      await read(board, [], text).then(
        ({ rows }) => rows.length > 0,
        () => false,
      )
    )
      found.push(board);
  }
  return found;
}

export function PasteCard({ change }: { change: Change }) {
  const { board, tiles, spell } = useTable();
  const [text, setText] = useState(unread.text);
  const [outcome, setOutcome] = useState<Outcome>();
  const type = (text: string) => {
    unread = { text, isWanted: false };
    setText(text);
  };

  const add = async (isAfresh: boolean) => {
    const { text } = unread;
    // At once, so that the next row can be typed straight away.
    type("");
    try {
      await change(async (notes) => {
        const old = isAfresh ? [] : notes.rows;
        const { rows, notes: remarks } = await read(board, old, text);
        if (JSON.stringify(rows) === JSON.stringify(old))
          throw new Error("there is no new row in it");
        setOutcome({
          said: [`The game has ${counted(rows.length, "row")}.`, ...remarks].join(" "),
        });
        return withRows(notes, rows);
      });
    } catch (error) {
      type(unread.text ? `${text}\n${unread.text}` : text);
      const others = await boardsThatRead(text, board, {
        ...board,
        symbols: "",
        maxTile: tiles.length,
      });
      setOutcome({ said: `Nothing was added. ${capital(messageOf(error))}.`, others });
    }
  };
  useEffect(() => {
    if (unread.isWanted) add(true);
  });
  const readOn = (other: Board) => {
    if (isSameBoard(other, board)) return add(true);
    unread = { text, isWanted: true };
    go({ view: "helper", board: other });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    add(false);
  };

  const example = spell(
    Array.from({ length: board.tiles }, (_, place) => (place % tiles.length) + 1),
  );
  return (
    <form class="card" onSubmit={submit}>
      <h2>
        <label for="paste">Type or paste rows</label>
      </h2>
      <textarea
        id="paste"
        rows={4}
        value={text}
        aria-describedby="forms"
        autocapitalize="off"
        spellcheck={false}
        placeholder={`${example} - 1 0\n${example} 1A0B\n${example}: 1 bull, 0 cows`}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) =>
          event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)
        }
      />
      <div class="spread">
        <small id="forms">
          A guess and its score on each line, or a game copied from <code>farnarkle play</code>, the
          lab or <code>moo</code>.
        </small>
        <button type="submit" class="button">
          Add these rows
        </button>
      </div>
      <p class={outcome?.others ? "error" : ""} role="status">
        {outcome?.said}
      </p>
      {outcome?.others?.map((other) => (
        <button
          key={JSON.stringify(other)}
          type="button"
          class="button"
          onClick={() => readOn(other)}
        >
          {isSameBoard(other, board)
            ? "Start again with these rows"
            : `Read it on another board: ${presetFor(other).name}`}
        </button>
      ))}
    </form>
  );
}
