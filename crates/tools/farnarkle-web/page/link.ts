// The part of the address after "#", such as "5d1c0e/play?seed=42&board=classic". It starts with a
// check of all the rest, unless it was typed. Links are shared, so what one means must never change.

import type { Board } from "../generated/bindings";

export const VIEWS = ["play", "helper", "proof"] as const;
/** `game` tells apart several games with one secret. The first has none. */
export type Link = { view: (typeof VIEWS)[number]; board: Board; seed?: string; game?: number };
type Field = [name: string, value?: string];

export const LAB: Board = { tiles: 4, maxTile: 8, symbols: "", repeats: true };
export const CLASSIC: Board = { ...LAB, symbols: "red,green,blue,yellow,orange,purple" };
export const BULLS: Board = { ...LAB, symbols: "0123456789", repeats: false };
const BOARDS = Object.entries({ lab: LAB, classic: CLASSIC, bulls: BULLS });
/** The command line's flags for a board. */
const FLAGS = ["tiles", "max-tile", "symbols", "no-repeats"];
const NAMES = ["seed", "board", "game", ...FLAGS];

const quoted = (text: string) => JSON.stringify(text.slice(0, 40));

/** Checks only the link's form. Whether there is such a board or seed is for the rules to say. */
export function readLink(text: string): Link {
  const [, check, rest = text] = /^([0-9a-f]{6})\/(.*)$/s.exec(text) ?? [];
  const link = readUnchecked(rest);
  if (check && !writeLink(link).startsWith(check))
    throw new Error(`it is not as it was written. To type a link, leave out its ${check}/`);
  return link;
}

function readUnchecked(text: string): Link {
  const [name = "", ...query] = text.split("?");
  const view = VIEWS.find((view) => view === name);
  if (!view)
    throw new Error(`found ${quoted(name)} after the #, expected one of ${VIEWS.join(", ")}`);
  try {
    decodeURIComponent(text);
  } catch {
    throw new Error("it has a % that stands for no character");
  }
  const fields = new URLSearchParams(query.join("?"));
  for (const name of fields.keys()) {
    if (!NAMES.includes(name))
      throw new Error(`found ${quoted(name)}, expected one of ${NAMES.join(", ")}`);
    if (fields.getAll(name).length > 1) throw new Error(`${name} is there twice`);
  }
  const game = wholeNumber("game", fields.get("game") ?? "1");
  const seed = fields.get("seed") ?? undefined;
  return { view, board: readBoard(fields), seed, game: game > 1 ? game : undefined };
}

function readBoard(fields: URLSearchParams): Board {
  const name = fields.get("board");
  if (name !== null) {
    const named = BOARDS.find(([other]) => other === name);
    const names = BOARDS.map(([name]) => name).join(", ");
    if (!named) throw new Error(`board: found ${quoted(name)}, expected one of ${names}`);
    if (FLAGS.some((flag) => fields.has(flag))) throw new Error("board needs no other flag");
    return named[1];
  }
  if (fields.get("no-repeats")) throw new Error("no-repeats takes no value");
  if (fields.get("symbols") === "") throw new Error("symbols is empty");
  if (fields.has("symbols") && fields.has("max-tile")) {
    throw new Error("symbols sets the number of tiles, so leave max-tile out");
  }
  const count = (name: string, usual: number) => wholeNumber(name, fields.get(name) ?? `${usual}`);
  return {
    tiles: count("tiles", LAB.tiles),
    maxTile: count("max-tile", LAB.maxTile),
    symbols: fields.get("symbols") ?? "",
    repeats: !fields.has("no-repeats"),
  };
}

export function wholeNumber(name: string, text: string): number {
  if (/^[0-9]{1,9}$/.test(text)) return Number(text);
  throw new Error(`${name}: found ${quoted(text)}, expected a small whole number`);
}

function flags({ board, seed }: Omit<Link, "view">): Field[] {
  const all: Field[] = [["tiles", `${board.tiles}`]];
  all.push(board.symbols ? ["symbols", board.symbols] : ["max-tile", `${board.maxTile}`]);
  if (!board.repeats) all.push(["no-repeats"]);
  if (seed !== undefined) all.push(["seed", seed]);
  return all;
}

function spell({ view, game }: Link, fields: Field[]): string {
  const encoded = (value: string) => encodeURIComponent(value).replaceAll("%2C", ",");
  const field = ([name, value]: Field) =>
    value === undefined ? name : `${name}=${encoded(value)}`;
  const query = [...fields.map(field), ...(game ? [`game=${game}`] : [])].join("&");
  return query ? `${view}?${query}` : view;
}

/** The top 24 bits of the text's FNV-1a hash. */
function checkOf(text: string): string {
  const step = (hash: number, byte: number) => Math.imul(hash ^ byte, 0x01000193);
  const hash = new TextEncoder().encode(text).reduce(step, 0x811c9dc5);
  return (hash >>> 8).toString(16).padStart(6, "0");
}

export function writeLink(link: Link): string {
  const { board, seed } = link;
  const fields: Field[] = seed === undefined ? [] : [["seed", seed]];
  const [name] = BOARDS.find(([, named]) => isSameBoard(named, board)) ?? [];
  if (!name) fields.push(...flags({ board }));
  else if (name !== "lab") fields.push(["board", name]);
  const text = spell(link, fields);
  return `${checkOf(text)}/${text}`;
}

/** What a link's game is saved under. This can never change. */
export const keyOf = (link: Link) => spell(link, flags(link));

export function go(link: Link) {
  location.hash = writeLink(link);
}

/** The same board and seed, as flags for a shell. */
export function shellFlags(link: Omit<Link, "view">): string {
  const word = (text: string) =>
    /^[\w,]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  return flags(link)
    .map(([name, value]) => (value === undefined ? `--${name}` : `--${name} ${word(value)}`))
    .join(" ");
}

export const isSameBoard = (a: Board, b: Board) =>
  shellFlags({ board: a }) === shellFlags({ board: b });

/** Short enough to type, like the command line's. */
export const freshSeed = () => `${crypto.getRandomValues(new Uint32Array(1))[0]}`;
