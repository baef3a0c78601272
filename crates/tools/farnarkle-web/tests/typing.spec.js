// The Helper's field saves what `farnarkle hint` reads from the same text.

import fc from "fast-check";
import {
  button,
  expect,
  expectDraft,
  expectRows,
  field,
  open,
  test,
  tryFarnarkle,
} from "./common.js";

/** What `hint` makes of some rows, or nothing if it refuses them. */
function hint(rows) {
  const { status, stdout } = tryFarnarkle(["hint", "--json"], rows.join("\n"));
  return status === 2 ? undefined : (JSON.parse(stdout).candidates ?? 0);
}

const rowText = fc
  .tuple(
    fc.array(fc.integer({ min: 1, max: 8 }), { minLength: 4, maxLength: 4 }),
    fc.constantFrom("", " ", ", "),
    fc.constantFrom(" 1 2", ": 0 1", " - 2 0", " 1A1B", " BW", " none"),
  )
  .map(([guess, gap, score]) => guess.join(gap) + score);
const stray = fc.constantFrom(..."1239 x");
/** The keys of a slip, and of its mending if it is mended. */
const slip = fc.oneof(
  stray.map((key) => [key, "Backspace"]),
  stray.map((key) => [key, "ArrowLeft", "Delete"]),
  stray.map((key) => ["Home", key, "Backspace", "End"]),
  stray.map((key) => ["Backspace", key]),
  stray.map((key) => [key]),
);

test("a row that is typed with slips is saved as hint reads its final text", async ({ page }) => {
  await open(page, "helper");
  const cases = fc.tuple(
    rowText,
    fc.array(fc.tuple(fc.nat(), slip), { minLength: 1, maxLength: 2 }),
  );
  const saved = new Set();
  for (const [meant, slips] of fc.sample(cases, { seed: 1511, numRuns: 30 })) {
    const keys = [...meant].map((key) => [key]);
    for (const [at, slip] of slips) keys[at % keys.length].push(...slip);
    await field(page).fill("");
    for (const key of keys.flat()) await page.keyboard.press(key);
    const text = await field(page).inputValue();
    await page.keyboard.press("Enter");
    const fitting = hint([text]);
    saved.add(fitting !== undefined);
    if (fitting === undefined) {
      await expect(field(page)).toHaveValue(text);
      await expect(page.getByText("Nothing was added")).toBeVisible();
      await expectRows(page).toEqual([]);
      continue;
    }
    const [guess, score] = [".pegs", ".marks"].map((it) => page.locator(`.played ${it}`));
    const row = `${await guess.getAttribute("aria-label")}: ${await score.getAttribute("aria-label")}`;
    // The two leave the very same secrets.
    expect([hint([row]), hint([text, row])], text).toEqual([fitting, fitting]);
    await button(page, "Clear").click();
    await expectRows(page).toEqual([]);
  }
  expect(saved.size).toBe(2);
});

test("the pegs are shown as they are typed, and a slip in the score is mended", async ({
  page,
}) => {
  await open(page, "helper");
  await page.keyboard.type("56");
  await expectDraft(page).toBe("5 6 empty empty");
  await page.keyboard.type("78 1 3");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("2");
  await expect(page.locator(".current .marks")).toHaveAccessibleName("1 farnarkle, 2 arkles");
  await page.keyboard.type("\n567 1 2\n");
  await expect(page.getByText("Nothing was added")).toBeVisible();
  await expect(page.getByRole("log")).toContainText("Saved 5 6 7 8: 1 farnarkle, 2 arkles.");
  await expectRows(page).toEqual(["5 6 7 8 = 1 farnarkle, 2 arkles"]);
});

test("an edit takes a new score alone, and never takes tiles for one", async ({ page }) => {
  await open(page, "helper");
  await page.keyboard.type("1234 1 2\n");
  await button(page, "Edit row 1").click();
  await page.keyboard.type("2 1\n");
  await expectRows(page).toEqual(["1 2 3 4 = 2 farnarkles, 1 arkle"]);
  await button(page, "Edit row 1").click();
  await expectDraft(page).toBe("1 2 3 4");
  await button(page, "Delete").dblclick();
  await expectDraft(page).toBe("1 2 empty empty");
  await button(page, "Save row").click();
  await expect(page.getByRole("alert")).not.toBeEmpty();
});

test("a row after a win is asked about", async ({ page }) => {
  await open(page, "helper");
  await page.keyboard.type("1234 4 0\n5678 0 1\n");
  await button(page, "Start again with these rows").click();
  await expectRows(page).toEqual(["5 6 7 8 = 0 farnarkles, 1 arkle"]);
});

test("an edit that was abandoned does not come back", async ({ page }) => {
  await open(page, "helper");
  await page.keyboard.type("5678 1 2\n");
  await button(page, "Edit row 1").click();
  await button(page, "Clear").click();
  await expectRows(page).toEqual([]);
  await button(page, "Undo").click();
  await expect(button(page, "Edit row 1")).toBeEnabled();
});

test("typing goes on after any click in the row", async ({ page }) => {
  await open(page, "helper");
  await page.keyboard.type("5678");
  await page.getByRole("radiogroup", { name: "Farnarkles" }).getByLabel("4").click();
  await expect(field(page)).toBeFocused();
  await button(page, "Add row").click();
  await expectRows(page).toEqual(["5 6 7 8 = 4 farnarkles, 0 arkles"]);
  await page.keyboard.type("1234 0 1\n");
  await button(page, "Start again with these rows").press("Enter");
  await expect(field(page)).toBeFocused();
});

test("neither a tap nor Use spoils several typed rows", async ({ page }) => {
  await open(page, "helper");
  await field(page).fill("guess arkles farnarkles\n1234 0 1");
  await button(page, "8").click();
  await expect(page.getByRole("alert")).toContainText("typed rows first");
  await button(page, "Use this guess").click();
  await expect(field(page)).toHaveValue("guess arkles farnarkles\n1234 0 1\n1 2 3 4: ");
});
