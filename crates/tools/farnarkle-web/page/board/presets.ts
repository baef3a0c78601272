// The games that have names.

import type { Board } from "../../generated/bindings";
import { BULLS, CLASSIC, isSameBoard, LAB } from "../link";

/** `terms` are what the game calls a farnarkle and an arkle. */
export type Preset = { name: string; about: string; board: Board; terms: [string, string] };

const LAB_TERMS: Preset["terms"] = ["farnarkle", "arkle"];

export const PRESETS: Preset[] = [
  { name: "The lab's board", about: "4 tiles from 1 to 8", board: LAB, terms: LAB_TERMS },
  {
    name: "Classic Mastermind",
    about: "4 pegs in 6 colours",
    board: CLASSIC,
    terms: ["black", "white"],
  },
  {
    name: "Bulls and cows",
    about: "4 different digits",
    board: BULLS,
    terms: ["bull", "cow"],
  },
];

export function presetFor(board: Board): Preset {
  const size = board.symbols
    ? `${board.tiles} of ${board.symbols}`
    : `${board.tiles}x${board.maxTile}`;
  const name = board.repeats ? size : `${size}, no repeats`;
  return (
    PRESETS.find((it) => isSameBoard(it.board, board)) ?? {
      name,
      about: "",
      board,
      terms: LAB_TERMS,
    }
  );
}
