// Adding typed or pasted rows to the game. The reader is the command line's.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Row } from "../../generated/bindings";
import { PRESETS, presetFor } from "../board/presets";
import { useTable } from "../board/table";
import { referee } from "../engine/engine";
import { go, isSameBoard } from "../link";
import { say } from "../voice";
import { counted, messageOf, sentence } from "../words";
import { type Change, isSame, withRows } from "./notes";
import type { Writing } from "./writing";

const AFRESH = "Start again with these rows";

/** A text that the person has chosen to read on another board, until its view opens. */
let wanted: { board: Board; text: string } | undefined;

/** Whether a text goes after the rows, takes their place, or is to be asked about if that is not clear. */
type Way = "after" | "afresh" | "ask";
type Outcome = {
  said: string;
  /** It holds only for these. */
  rows: Row[];
  /** After an error, the text. Once that has been changed, the error is past. */
  refused?: string;
  /** After an error, the boards on which the text would make a game by itself. */
  others?: Board[];
  /** For a question, with the text if that is too long for the field. */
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

async function boardsThatRead(text: string, now: Board, maxTile: number): Promise<Board[]> {
  const all = [now, ...PRESETS.map((it) => it.board), { ...now, symbols: "", maxTile }];
  const boards = all.filter((it, i) => all.findIndex((other) => isSameBoard(it, other)) === i);
  const games = await Promise.all(boards.map((board) => readAlone(board, text)));
  return boards.filter((_, i) => games[i]?.length);
}

/** `told` is the text as a game by itself. One typed row is the next, unless the game is over. */
function wayFor(board: Board, rows: Row[], told: Row[], isPasted: boolean, isOld: boolean): Way {
  if (rows.length === 0 || told.length === 0) return "after";
  if (told.length > 1 && isSame(rows, told.slice(0, rows.length))) return "afresh";
  const isWon = rows.some((row) => row.farnarkles === board.tiles);
  const isRepeat = rows.some((row) => isSame(row.guess, told[0]?.guess));
  return told.length > 1 || isWon || (isPasted && (isOld || isRepeat)) ? "ask" : "after";
}

export function useAdding(rows: Row[], writing: Writing, change: Change) {
  const { board, tiles, spell, spellScore, reword } = useTable();
  const [outcome, setOutcome] = useState<Outcome>();
  const [opening, pasted] = [useRef(rows), useRef(false)];

  /** `unshown` is a text that is not in the field. */
  const add = async (asked: Way, unshown?: string) => {
    const [text, isPasted] = [unshown ?? writing.text(), pasted.current];
    let before = rows;
    const putBack = () =>
      unshown ?? writing.setAdding([text, writing.text()].filter(Boolean).join("\n"));
    // At once, so that the next row can be typed straight away.
    if (!unshown) writing.setAdding("");
    pasted.current = false;
    try {
      await change(async (notes) => {
        before = notes.rows;
        const [told, isOld] = [await readAlone(board, text), before === opening.current];
        const way = asked === "ask" ? wayFor(board, before, told, isPasted, isOld) : asked;
        if (way === "ask") {
          putBack();
          const said = `The game has ${counted(before.length, "row")} already. Is this more of it, or another game?`;
          setOutcome({ rows: before, said, asking: { unshown } });
          return notes;
        }
        const { rows, notes: remarks } = await read(board, way === "afresh" ? [] : before, text);
        const last = rows.at(-1);
        if (!last || (way === "after" && isSame(rows, before)))
          throw new Error("there is no row in it");
        if (!isSame(before, rows.slice(0, before.length)))
          remarks.push("They replace the old ones, which Undo brings back.");
        const isPlain = remarks.length === 0 && rows.length === before.length + 1;
        const said = [`The game has ${counted(rows.length, "row")}.`, ...remarks.map(reword)];
        if (isPlain) say(`Saved ${spell(last.guess)}: ${spellScore(last)}.`);
        setOutcome(isPlain ? undefined : { rows, said: said.join(" ") });
        return withRows(notes, rows);
      });
    } catch (error) {
      putBack();
      const others = unshown ? [] : await boardsThatRead(text, board, tiles.length);
      const why = messageOf(error).replace(text.includes("\n") ? "" : "line 1: ", "");
      const said = `Nothing was added. ${sentence(reword(why))}`;
      setOutcome({ rows: before, said, others, refused: unshown ? undefined : text });
    }
  };
  useEffect(() => {
    if (!wanted || !isSameBoard(wanted.board, board)) return;
    pasted.current = true;
    add("ask", wanted.text);
    wanted = undefined;
  });
  const readOn = (other: Board) => {
    if (isSameBoard(other, board)) return add("afresh");
    wanted = { board: other, text: writing.text() };
    writing.setAdding("");
    go({ view: "helper", board: other });
  };
  const holds = isSame(outcome?.rows, rows) && writing.adding.startsWith(outcome?.refused ?? "");
  return {
    add,
    readOn,
    outcome: holds ? outcome : undefined,
    notePaste: () => {
      pasted.current = true;
    },
  };
}
export type Adding = ReturnType<typeof useAdding>;

/** What came of the last text, with any choice that it leaves. */
export function Added({ outcome, add, readOn }: Adding) {
  const { board } = useTable();
  const choice = (name: string, onClick: () => void) => (
    <button key={name} type="button" class="button" onClick={onClick}>
      {name}
    </button>
  );
  const nameOf = (other: Board) =>
    isSameBoard(other, board) ? AFRESH : `Read it on another board: ${presetFor(other).name}`;
  return (
    <>
      <p class={outcome?.others ? "error" : ""} role="status">
        {outcome?.said}
      </p>
      {outcome?.asking && (
        <div class="buttons even" ref={bringIntoView}>
          {choice("Add to this game", () => add("after", outcome.asking?.unshown))}
          {choice(AFRESH, () => add("afresh", outcome.asking?.unshown))}
        </div>
      )}
      {outcome?.others?.map((other) => choice(nameOf(other), () => readOn(other)))}
    </>
  );
}
