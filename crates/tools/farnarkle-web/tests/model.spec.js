// Seeded properties of typing, tapping, editing and undoing. These need no browser.

import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { backspace, clear, put, select, swap } from "../page/board/draft.ts";
import { tableFor } from "../page/board/table.ts";
import * as notes from "../page/helper/notes.ts";
import { choose, editGuess, press } from "../page/helper/typing.ts";
import { LAB } from "../page/link.ts";

const table = tableFor(LAB, { description: "", names: [..."12345678"] });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1511, numRuns: 500 });

const [tile, place, count] = [fc.integer({ min: 1, max: 8 }), fc.nat(3), fc.nat(4)];
const guess = fc.array(tile, { minLength: 4, maxLength: 4 });
const key = fc.constantFrom(..."0123459 ,abx", "Backspace", "Delete", "ArrowLeft", "ArrowRight");
const tap = fc.oneof(
  tile.map((it) => put(it)),
  place.map((it) => select(it)),
  place.map((it) => clear(it)),
  fc.tuple(place, place).map(([a, b]) => swap(a, b)),
  fc.constant(backspace),
);
const action = fc.oneof(
  { arbitrary: fc.tuple(fc.constant("key"), key), weight: 8 },
  { arbitrary: fc.tuple(fc.constant("tap"), tap), weight: 4 },
  {
    arbitrary: fc.tuple(fc.constant("count"), fc.constantFrom("farnarkles", "arkles"), count),
    weight: 4,
  },
  { arbitrary: fc.tuple(fc.constant("use"), guess), weight: 2 },
  { arbitrary: fc.constant(["save"]), weight: 4 },
  fc.tuple(fc.constant("edit"), fc.nat()),
  fc.tuple(fc.constantFrom("undo", "clear", "cancel", "remove")),
);
const actions = fc.array(action, { maxLength: 80, size: "max" });

const type = (now, key) => notes.alter(now, (editor) => press(editor, key, table));

/** A row that is refused leaves everything as it was. */
function save(now) {
  try {
    return notes.saveRow(now);
  } catch {
    return now;
  }
}

function act(now, [kind, a, b]) {
  const index = a % now.rows.length;
  return {
    key: () => type(now, a),
    tap: () => notes.alter(now, (editor) => editGuess(editor, a)),
    count: () => notes.alter(now, (editor) => choose(editor, a, b)),
    use: () => notes.withGuess(now, a),
    save: () => save(now),
    edit: () => (now.rows[index] ? notes.editRow(now, index, now.rows[index]) : now),
    undo: () => notes.undo(now),
    clear: () => notes.startAgain(now, []),
    cancel: () => notes.stopEditing(now),
    remove: () => (now.editing ? notes.removeRow(now, now.editing.index) : now),
  }[kind]();
}

test("what is saved is what was shown, nothing else changes a row, and Undo brings the rows back", () => {
  let saves = 0;
  holds(actions, (all) => {
    let now = notes.newNotes(4);
    for (const step of all) {
      const [next, editor] = [act(now, step), notes.openEditor(now)];
      if (step[0] === "save" && next !== now) {
        const shown = { guess: editor.draft.tiles, ...notes.scoreOf(editor) };
        expect(next.rows).toEqual(
          now.rows.toSpliced(now.editing?.index ?? now.rows.length, 1, shown),
        );
        expect([editor.draft.refusal, shown.guess.includes(0)]).toEqual([undefined, false]);
        saves++;
      }
      if (step[0] === "use" && next.editing) expect(next.editing).toEqual(now.editing);
      if (next.rows !== now.rows && step[0] !== "undo") {
        expect(["save", "clear", "remove"]).toContain(step[0]);
        expect(notes.undo(next).rows).toEqual(now.rows);
      }
      now = next;
    }
  });
  expect(saves).toBeGreaterThan(100);
});

test("a typed row is saved as it was meant, and with a stray key in it is not saved", () => {
  const [gap, stray] = [fc.constantFrom("", " ", ", ", " - "), fc.constantFrom(..."9x?")];
  holds(
    guess,
    count,
    count,
    gap,
    fc.boolean(),
    stray,
    fc.nat(),
    (guess, farnarkles, arkles, gap, hasLabels, stray, at) => {
      const score = hasLabels ? [`${farnarkles}A${arkles}B`] : [farnarkles, arkles];
      const keys = [...[...guess, ...score].join(gap)];
      const rowsAfter = (keys) => save(keys.reduce(type, notes.newNotes(4))).rows;
      expect(rowsAfter(keys)).toEqual([{ guess, farnarkles, arkles }]);
      expect(rowsAfter(keys.toSpliced(at % (keys.length + 1), 0, stray))).toEqual([]);
    },
  );
});

test("whatever went before, Delete empties the guess, and its score goes with it", () => {
  holds(actions, (all) => {
    const before = all.reduce(act, notes.newNotes(4));
    const after = notes.openEditor(Array(5).fill(["tap", backspace]).reduce(act, before));
    expect(after.draft.tiles).toEqual([0, 0, 0, 0]);
    if (notes.openEditor(before).draft.tiles.some(Boolean))
      expect(notes.scoreOf(after)).toBeUndefined();
  });
});
