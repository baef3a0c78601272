// Typing rows, or pasting a whole game. The reader is the command line's.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Row } from "../../generated/bindings";
import { PRESETS, presetFor } from "../board/presets";
import { useTable } from "../board/table";
import { referee } from "../engine/engine";
import { go, isSameBoard } from "../link";
import { note, recall } from "../storage";
import { counted, messageOf, sentence } from "../words";
import { type Notes, startAgain, withRows } from "./notes";

/** A longer paste would freeze the page while the box drew it, so it goes straight to the reader. */
const MOST_SHOWN = 20_000;

/** The board that the person has chosen to read the unread text on, until its view opens. */
let wanted: Board | undefined;

type Change = (edit: (notes: Notes) => Promise<Notes>) => Promise<unknown>;
/** Whether a text goes after the rows, takes their place, or is to be asked about if that is not clear. */
type Way = "after" | "afresh" | "ask";
type Outcome = {
  said: string;
  /** It holds only for these. */
  rows: Row[];
  /** After an error, the boards on which the text would make a game by itself. */
  others?: Board[];
  /** For a question, with the text if that is too long for the box. */
  asking?: { unshown?: string };
};

const read = (board: Board, rows: Row[], text: string) =>
  referee.ask("read", { game: { board, rows }, text });
const readAlone = (board: Board, text: string) =>
  read(board, [], text).then(
    ({ rows }) => rows,
    (): Row[] => [],
  );
const bringIntoView = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });
const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

async function boardsThatRead(text: string, now: Board, maxTile: number): Promise<Board[]> {
  const all = [now, ...PRESETS.map((it) => it.board), { ...now, symbols: "", maxTile }];
  const boards = all.filter((it, i) => all.findIndex((other) => isSameBoard(it, other)) === i);
  const games = await Promise.all(boards.map((board) => readAlone(board, text)));
  return boards.filter((_, i) => games[i]?.length);
}

/** `told` is the text as a game by itself. `isOld` says that the rows are from an earlier visit. */
function wayFor(board: Board, rows: Row[], told: Row[], isOld: boolean): Way {
  if (rows.length === 0 || told.length === 0) return "after";
  if (isSame(rows, told.slice(0, rows.length))) return "afresh";
  const isWon = rows.some((row) => row.farnarkles === board.tiles);
  const isRepeat = rows.some((row) => isSame(row.guess, told[0]?.guess));
  return told.length > 1 || isOld || isWon || isRepeat ? "ask" : "after";
}

export function PasteCard({ rows, change }: { rows: Row[]; change: Change }) {
  const { board, tiles, spell, reword } = useTable();
  const [text, setText] = useState(() => recall("unread") ?? "");
  const latest = useRef(text);
  const [lastOutcome, setOutcome] = useState<Outcome>();
  const outcome = isSame(lastOutcome?.rows, rows) ? lastOutcome : undefined;
  const type = (text: string) => {
    latest.current = text;
    note("unread", text);
    setText(text);
  };

  const opening = useRef(rows);

  const add = async (asked: Way, unshown?: string) => {
    const text = unshown ?? latest.current;
    let before = rows;
    const putBack = () => unshown ?? type(latest.current ? `${text}\n${latest.current}` : text);
    // At once, so that the next row can be typed straight away.
    if (!unshown) type("");
    try {
      await change(async (notes) => {
        before = notes.rows;
        const told = await readAlone(board, text);
        const way =
          asked === "ask" ? wayFor(board, before, told, before === opening.current) : asked;
        if (way === "ask") {
          putBack();
          const said = `The game has ${counted(before.length, "row")} already. Is this more of it, or another game?`;
          setOutcome({ rows: before, said, asking: { unshown } });
          return notes;
        }
        const { rows, notes: remarks } = await read(board, way === "afresh" ? [] : before, text);
        if (way === "after" && isSame(rows, before)) throw new Error("there is no row in it");
        const replaces = !isSame(before, rows.slice(0, before.length));
        if (replaces) remarks.push("They replace the old ones, which Undo brings back.");
        const said = [`The game has ${counted(rows.length, "row")}.`, ...remarks.map(reword)];
        setOutcome({ rows, said: said.join(" ") });
        return replaces ? startAgain(notes, rows) : withRows(notes, rows);
      });
    } catch (error) {
      putBack();
      const others = unshown ? [] : await boardsThatRead(text, board, tiles.length);
      setOutcome({
        rows: before,
        said: `Nothing was added. ${sentence(reword(messageOf(error)))}`,
        others,
      });
    }
  };
  useEffect(() => {
    if (!wanted || !isSameBoard(wanted, board)) return;
    wanted = undefined;
    add("afresh");
  });
  const readOn = (other: Board) => {
    if (isSameBoard(other, board)) return add("afresh");
    go({ view: "helper", board: other });
    wanted = other;
  };
  const takeIfLong = (event: Event, data: DataTransfer | null) => {
    const text = data?.getData("text") ?? "";
    if (text.length <= MOST_SHOWN) return;
    event.preventDefault();
    add("ask", text);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (latest.current.trim()) add("ask");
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
        onPaste={(event) => takeIfLong(event, event.clipboardData)}
        onDrop={(event) => takeIfLong(event, event.dataTransfer)}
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
      {outcome?.asking && (
        <div class="buttons even" data-question ref={bringIntoView}>
          <button
            type="button"
            class="button"
            onClick={() => add("after", outcome.asking?.unshown)}
          >
            Add to this game
          </button>
          <button
            type="button"
            class="button"
            onClick={() => add("afresh", outcome.asking?.unshown)}
          >
            Start again with these rows
          </button>
        </div>
      )}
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
