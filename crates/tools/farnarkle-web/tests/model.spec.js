// Seeded properties of a guess and of a link. These need no browser.

import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { backspace, clear, draftOf, put, select, swap } from "../page/board/draft.ts";
import { BULLS, CLASSIC, LAB, readLink, VIEWS, writeLink } from "../page/link.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1511, numRuns: 300 });

const [tile, place] = [fc.integer({ min: 1, max: 8 }), fc.nat(3)];
const tap = fc.oneof(
  tile.map((it) => (draft) => (draft.isFull ? draft : put(it)(draft))),
  place.map((it) => select(it)),
  place.map((it) => clear(it)),
  fc.tuple(place, place).map(([a, b]) => swap(a, b)),
  fc.constant(backspace),
);
const draft = fc
  .tuple(fc.array(fc.nat(8), { minLength: 4, maxLength: 4 }), fc.array(tap, { maxLength: 20 }))
  .map(([tiles, taps]) => taps.reduce((draft, tap) => tap(draft), draftOf(tiles)));

test("Delete takes back the peg that was just put, and four times empties the guess", () => {
  holds(draft, tile, (before, tile) => {
    fc.pre(!before.isFull);
    const after = backspace(put(tile)(before));
    expect(after.tiles).toEqual(before.tiles.with(before.cursor, 0));
    expect([1, 2, 3].reduce(backspace, after).tiles).toEqual([0, 0, 0, 0]);
  });
});

test("no run of tiles replaces one of its own", () => {
  holds(draft, (start) => {
    const five = () => [1, 2, 3, 4, 5].reduce((draft, tile) => put(tile)(draft), start);
    expect(five).toThrow("no place");
  });
});

const board = fc.oneof(
  fc.constantFrom(LAB, CLASSIC, BULLS),
  fc.record({
    tiles: fc.integer({ min: 1, max: 16 }),
    maxTile: fc.integer({ min: 1, max: 32 }),
    symbols: fc.constant(""),
    repeats: fc.boolean(),
  }),
  fc
    .tuple(fc.constantFrom("RGBYOP", "cat,dog,owl", "🐱🐶🦉", "a&b,c%d"), fc.boolean())
    .map(([symbols, repeats]) => ({ ...LAB, symbols, repeats })),
);
const link = fc.record({
  view: fc.constantFrom(...VIEWS),
  board,
  seed: fc.option(fc.nat().map(String), { nil: undefined }),
  game: fc.constantFrom(undefined, 2, 31),
});

test("a link that we write opens whole, and is refused if it is cut at any length", () => {
  holds(link, (link) => {
    const text = writeLink(link);
    expect(readLink(text)).toEqual(link);
    expect(readLink(text.replaceAll(",", "%2C"))).toEqual(link);
    const opens = (length) => {
      try {
        return readLink(text.slice(0, length));
      } catch {
        return undefined;
      }
    };
    // A link may end in what is so by default, and lose nothing with it.
    const wrong = [...text].map((_, length) => opens(length)).filter(Boolean);
    expect(wrong.map(writeLink).filter((other) => other !== text)).toEqual([]);
  });
});
