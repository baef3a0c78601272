import {
  button,
  CLASSIC,
  expect,
  expectDraft,
  expectRows,
  giveUp,
  MOO,
  open,
  test,
} from "./common.js";

// On the lab's board, this seed draws 7 3 8 6.
const GAME = "play?seed=42";

test("a game is won by keyboard alone, and each turn is announced", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("1123\n456");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("867\n");
  await expectRows(page).toEqual([
    "1 1 2 3 = 0 farnarkles, 1 arkle",
    "4 8 6 7 = 0 farnarkles, 3 arkles",
  ]);
  await expect(page.getByRole("log")).toContainText("Turn 2: 4 8 6 7. 0 farnarkles, 3 arkles.");
  await page.keyboard.type("7386\n1111\n");
  await expect(page.getByRole("heading", { name: "You win in 3 turns" })).toBeFocused();
  await expect(page.locator(".review tbody tr")).toHaveCount(3);
});

test("pegs are clicked, dragged, swapped and dragged away", async ({ page }) => {
  await open(page, GAME);
  const place = (number) => page.locator("[data-place]").nth(number - 1);
  await button(page, "5").click();
  await button(page, "2").dragTo(place(4));
  await expectDraft(page).toBe("5 empty empty 2");
  await place(1).dragTo(place(4));
  await expectDraft(page).toBe("2 empty empty 5");
  await place(1).dragTo(page.locator("header h1"));
  await expectDraft(page).toBe("empty empty empty 5");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Place 1 is empty.")).toBeVisible();
  for (const tile of "778") await button(page, tile).click();
  await page.keyboard.press("Enter");
  await expectRows(page).toEqual(["7 7 8 5 = 2 farnarkles, 0 arkles"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a long game is played by touch, with the row and the buttons in sight", async ({
    page,
  }) => {
    await open(page, `play?${CLASSIC}&seed=7`);
    for (let turn = 0; turn < 9; turn++) {
      for (const name of ["red", "red", "blue", "blue", "Guess"]) await button(page, name).tap();
    }
    await expectRows(page).toEqual(Array(9).fill("red red blue blue = 2 blacks, 0 whites"));
    await button(page, "Hint").tap();
    await page.locator(".suggestion").waitFor();
    for (const part of [".current", ".enter"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  });
});

test("kept pegs carry on until they are released or changed", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("7285\n");
  await button(page, "Keep 8 in place 3").click();
  await page.keyboard.type("=");
  await expectDraft(page).toBe("7 empty 8 empty");
  await page.keyboard.type("11\n");
  await expectDraft(page).toBe("7 empty 8 empty");
  await button(page, "Keep 7 in place 1").click();
  await expectDraft(page).toBe("empty empty 8 empty");
  await page.keyboard.type("222");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("2\n");
  await expect(page.locator(".played")).toHaveCount(3);
  await expectDraft(page).toBe("empty empty empty empty");
});

test("undo takes back a turn, and giving up asks first", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("1111\n2222\n3333\n");
  await page.keyboard.press("Control+z");
  await button(page, "Undo").click();
  await expectDraft(page).toBe("2 2 2 2");
  await button(page, "Give up").click();
  await button(page, "Play on").click();
  await expectRows(page).toEqual(["1 1 1 1 = 0 farnarkles, 0 arkles"]);
  await expect(page.locator(".secret .pegs")).toHaveAccessibleName("hidden");
  await giveUp(page);
  await expect(page.locator(".secret .pegs")).toHaveAccessibleName("7 3 8 6");
  await button(page, "Same secret again").click();
  await expect(page.locator("[data-place='0']")).toBeFocused();
  await expectRows(page).toEqual([]);
});

test("following the hints is perfect play", async ({ page }) => {
  await open(page, GAME);
  for (let turn = 1; !(await page.locator(".ending").count()); turn++) {
    await button(page, "Hint").click();
    await button(page, "Use this guess").click();
    await button(page, "Guess").click();
    await expect(page.locator(".played")).toHaveCount(turn);
  }
  await expect(page.locator(".review")).toContainText("Perfect play");
  await expect(page.locator(".ending h2")).toHaveText(/in ([0-9]) turns, with \1 hints/);
});

test("a repeat is refused by name, and costs no turn", async ({ page }) => {
  await open(page, `play?${MOO}&seed=1`);
  await page.keyboard.type("0120\n");
  await expect(page.getByText("0 appears twice")).toBeVisible();
  await expectDraft(page).toBe("0 1 2 0");
  await expectRows(page).toEqual([]);
});

test("a game ends after its last turn", async ({ page }) => {
  await open(page, "play?tiles=1&max-tile=2&seed=42");
  await page.keyboard.type("1\n".repeat(101));
  await expect(page.getByRole("heading", { name: "That was the last of 100 turns" })).toBeVisible();
});

test("a board of your own is checked, and then played", async ({ page }) => {
  await open(page, GAME);
  await page.getByRole("button", { name: "Board:" }).click();
  await page.getByLabel("Tiles in a guess").fill("12");
  await button(page, "Use this board").click();
  await expect(page.getByRole("alert")).toContainText("12x8 is too big a board");
  await page.getByLabel("Tiles in a guess").fill("3");
  await page.getByLabel("Symbols").fill("cat,dog,owl");
  await button(page, "Use this board").click();
  await button(page, "owl").waitFor();
  await page.keyboard.type("doc");
  await expectDraft(page).toBe("dog owl cat");
});

test("a tile with a label of one character is typed by it, whatever the others are", async ({
  page,
}) => {
  await open(page, "play?symbols=2,3,4,5,6,7,8,9,10&seed=1");
  await page.keyboard.type("29a5");
  await expectDraft(page).toBe("2 9 10 5");
});

test("Delete empties a guess that Undo or a hint has filled, from its end", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("5678\n");
  await button(page, "Undo").click();
  await button(page, "Delete").dblclick();
  await expectDraft(page).toBe("5 6 empty empty");
  await button(page, "Hint").click();
  await button(page, "Use this guess").click();
  await button(page, "Delete").dblclick();
  await expectDraft(page).toBe("1 2 empty empty");
});

test("Enter guesses after a click on a button, and presses one reached by Tab", async ({
  page,
}) => {
  await open(page, GAME);
  await page.keyboard.type("1123");
  await button(page, "Copy link").click();
  await page.keyboard.press("Enter");
  await expect(page.locator(".played")).toHaveCount(1);
  await button(page, "Hint").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.locator(".played")).toHaveCount(0);
});

test("a double click spends or takes back one turn", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("1111\n====");
  await expectDraft(page).toBe("1 1 1 1");
  await button(page, "Guess").dblclick();
  await expect(page.locator(".played")).toHaveCount(2);
  await button(page, "Undo").dblclick();
  await page.keyboard.type("2");
  await expectDraft(page).toBe("2 1 1 1");
  await expect(page.locator(".played")).toHaveCount(1);
});

test("a hint for a turn that is played again is counted again", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("1111\n??");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("2222\n?7386\n");
  await expect(page.locator(".ending h2")).toHaveText("You win in 2 turns, with 2 hints");
});

test("a key that is no tile is named, and spends no turn", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("1 2 9 3 4\n");
  await expect(page.getByText('"9" is not a tile')).toBeVisible();
  await expectDraft(page).toBe("1 2 empty empty");
});

test("Delete takes back the peg that was just put, and a fifth is refused", async ({ page }) => {
  await open(page, GAME);
  await page.keyboard.type("3456\n");
  for (const name of ["Undo", "8", "Delete"]) await button(page, name).click();
  await expectDraft(page).toBe("empty 4 5 6");
  for (const name of ["1", "2"]) await button(page, name).click();
  await expect(page.getByText("no place for another tile")).toBeVisible();
  await expectDraft(page).toBe("1 4 5 6");
});

test("a click on the board takes the keys back from the Seed field", async ({ page }) => {
  await open(page, GAME);
  await page.getByLabel("Seed", { exact: true }).click();
  await button(page, "5").click();
  await page.keyboard.type("67");
  await expectDraft(page).toBe("5 6 7 empty");
});
