// How a board's tiles are drawn, read aloud and typed. Every peg has a label, so nobody needs to
// tell the colours apart.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Board, Layout } from "../../generated/bindings";
import { capital, counted } from "../words";
import { presetFor } from "./presets";

export type Tile = { name: string; label: string; key: string; paint: string; ink: string };
export type Score = { farnarkles: number; arkles: number };
export type Table = {
  board: Board;
  description: string;
  terms: [string, string];
  /** Tile 1 comes first. */
  tiles: Tile[];
  spell: (guess: number[]) => string;
  spellScore: (score: Score) => string;
  /** A message of the rules, with this board's words for the two counts. Quotations stay as they are. */
  reword: (message: string) => string;
};

const [DARK, LIGHT] = ["#16181d", "#ffffff"];
/** In the order that numbered tiles take them. */
const PAINTS: Record<string, [paint: string, ink: string]> = {
  red: ["#cf2f36", LIGHT],
  orange: ["#fb9632", DARK],
  yellow: ["#f9dc45", DARK],
  green: ["#4fc46e", DARK],
  cyan: ["#6fe0e8", DARK],
  blue: ["#2560d8", LIGHT],
  purple: ["#8540c9", LIGHT],
  pink: ["#fba3cf", DARK],
  brown: ["#84542e", LIGHT],
  white: ["#f7f5f0", DARK],
  black: ["#25272e", LIGHT],
  grey: ["#a9afba", DARK],
};
/** For tiles that cannot be typed by their labels. */
const KEYS = "abcdefghijklmnopqrstuvwxyz[];,./";

function paintOf(index: number, colour?: string): [string, string] {
  const usual = colour ? PAINTS[colour] : Object.values(PAINTS)[index];
  const hue = (index * 137.5) % 360;
  return usual ?? (index % 2 ? [`hsl(${hue} 55% 27%)`, LIGHT] : [`hsl(${hue} 65% 78%)`, DARK]);
}

/** In letters. An emoji may be made of many characters. */
export const widthOf = (text: string) =>
  /^[\p{Extended_Pictographic}\p{Regional_Indicator}]\P{L}*$/u.test(text) ? 1 : [...text].length;

/** The start of each name, as short as tells them apart and fits on a peg; or else their numbers. */
function labelsFor(names: string[]): string[] {
  if (names.every((name) => widthOf(name) <= 2)) return names;
  const starts = (length: number) =>
    names.map((name) => capital([...name].slice(0, length).join("")));
  const label = (index: number) =>
    [1, 2, 3].map(starts).find((all) => all.filter((it) => it === all[index]).length === 1)?.[
      index
    ];
  const labels = names.map((_, index) => label(index));
  return labels.every((it) => it !== undefined) ? labels : names.map((_, index) => `${index + 1}`);
}

export function tableFor(board: Board, { description, names, colours }: Layout): Table {
  const labels = labelsFor(names);
  const own = labels.map((label) =>
    /^[\p{L}\p{N}]$/u.test(label) ? label.toLowerCase() : undefined,
  );
  // Beside a label such as 10, a digit would be taken for part of it.
  const spare = [
    ...(labels.some((label) => /[0-9]/.test(label)) ? "" : "123456789"),
    ...KEYS,
  ].filter((key) => !own.includes(key));
  const tiles = names.map((name, index) => {
    const [label, [paint, ink]] = [labels[index] ?? name, paintOf(index, colours?.[index])];
    return { name, label, key: own[index] ?? spare.shift() ?? "", paint, ink };
  });
  const { terms } = presetFor(board);
  return {
    board,
    description,
    terms,
    tiles,
    spell: (guess) => guess.map((tile) => names[tile - 1] ?? "empty").join(" "),
    spellScore: (it) => `${counted(it.farnarkles, terms[0])}, ${counted(it.arkles, terms[1])}`,
    reword: (message) =>
      message.replace(/"[^"]*"|\b(?:farnarkle(?! play)|arkle)(?=s?\b)/g, (found) =>
        found === "farnarkle" ? terms[0] : found === "arkle" ? terms[1] : found,
      ),
  };
}

export const TableContext = createContext<Table | undefined>(undefined);
export const useTable = () => useContext(TableContext) as Table;
