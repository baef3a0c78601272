// The part of the address after "#", such as "play?tiles=4&max-tile=8&seed=42". Its names are the
// command line's flags. Links are shared, so what one means must never change.

import type { Board } from "../generated/bindings";

export const VIEWS = ["play", "helper", "proof"] as const;
export type Link = { view: (typeof VIEWS)[number]; board: Board; seed?: string };

export const LAB: Board = { tiles: 4, maxTile: 8, symbols: "", repeats: true };
const NAMES = ["tiles", "max-tile", "symbols", "no-repeats", "seed"];

const quoted = (text: string) => JSON.stringify(text.slice(0, 40));

/** Checks only the link's form. Whether there is such a board or seed is for the rules to say. */
export function readLink(text: string): Link {
  const [name = "", ...query] = text.split("?");
  const view = VIEWS.find((view) => view === name);
  if (!view)
    throw new Error(`found ${quoted(name)} after the #, expected one of ${VIEWS.join(", ")}`);
  try {
    decodeURIComponent(text);
  } catch {
    throw new Error("it has a % that stands for no character, so it may have been cut short");
  }
  const fields = new URLSearchParams(query.join("?"));
  for (const name of fields.keys()) {
    if (!NAMES.includes(name))
      throw new Error(`found ${quoted(name)}, expected one of ${NAMES.join(", ")}`);
    if (fields.getAll(name).length > 1) throw new Error(`${name} is there twice`);
  }
  if (fields.get("no-repeats")) throw new Error("no-repeats takes no value");
  if (fields.get("symbols") === "") throw new Error("symbols is empty");
  if (fields.has("symbols") && fields.has("max-tile")) {
    throw new Error("symbols sets the number of tiles, so leave max-tile out");
  }
  const count = (name: string, usual: number) => wholeNumber(name, fields.get(name) ?? `${usual}`);
  const board = {
    tiles: count("tiles", LAB.tiles),
    maxTile: count("max-tile", LAB.maxTile),
    symbols: fields.get("symbols") ?? "",
    repeats: !fields.has("no-repeats"),
  };
  return { view, board, seed: fields.get("seed") ?? undefined };
}

export function wholeNumber(name: string, text: string): number {
  if (/^[0-9]{1,9}$/.test(text)) return Number(text);
  throw new Error(`${name}: found ${quoted(text)}, expected a small whole number`);
}

function flags({ board, seed }: Omit<Link, "view">): [name: string, value?: string][] {
  const all: [string, string?][] = [["tiles", `${board.tiles}`]];
  all.push(board.symbols ? ["symbols", board.symbols] : ["max-tile", `${board.maxTile}`]);
  if (!board.repeats) all.push(["no-repeats"]);
  if (seed !== undefined) all.push(["seed", seed]);
  return all;
}

function spell(view: Link["view"], fields: [name: string, value?: string][]): string {
  const encoded = (value: string) => encodeURIComponent(value).replaceAll("%2C", ",");
  const field = ([name, value]: [string, string?]) =>
    value === undefined ? name : `${name}=${encoded(value)}`;
  return `${view}?${fields.map(field).join("&")}`;
}

/** The seed comes first, so a link that loses its last few letters keeps its whole seed. */
export function writeLink({ view, board, seed }: Link): string {
  const first: [string, string][] = seed === undefined ? [] : [["seed", seed]];
  return spell(view, [...first, ...flags({ board })]);
}

/** What a link's game is saved under. This has the seed last, and can never change. */
export const keyOf = (link: Link) => spell(link.view, flags(link));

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
