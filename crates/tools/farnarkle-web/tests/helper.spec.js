import {
  button,
  CLASSIC,
  expect,
  expectDraft,
  expectRows,
  farnarkle,
  field,
  open,
  paste,
  test,
} from "./common.js";

const MISTYPED = "2864 0 1\n7531 1 1\n4455 2 1\n5555 2 0\n8545 3 0";
const heading = (page) => page.locator(".advice h2");

test("a contradiction marks its rows, and the correction mends it", async ({ page }) => {
  await open(page, "helper");
  await paste(page, MISTYPED);
  await expect(page.locator(".at-fault .number")).toHaveText(["Row 1", "Row 3", "Row 5"]);
  await expect(page.getByText("In conflict")).toHaveCount(3);
  await page.locator(".correction button").first().click();
  await expect(heading(page)).toHaveText("2 secrets fit");
  await expect(page.locator(".secrets li")).toHaveText(["1545", "3545"]);
  await expect(page.locator(".at-fault")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(heading(page)).toHaveText("No secret fits");
});

test("rows are added, edited and removed with pegs", async ({ page }) => {
  await open(page, "helper");
  const count = (term, number) =>
    page.getByRole("radiogroup", { name: term, exact: true }).getByLabel(number).click();
  await button(page, "Use this guess").click();
  await expectDraft(page).toBe("1 2 3 4");
  await count("Farnarkles", "3");
  await count("Arkles", "2");
  await button(page, "Add row").click();
  await expect(page.getByText("is more than the 4 tiles")).toBeVisible();
  await count("Farnarkles", "1");
  await button(page, "Add row").click();
  await paste(page, "5566 none");
  await button(page, "Edit row 1").click();
  await button(page, "8").click();
  await count("Arkles", "0");
  await button(page, "Save row").click();
  await expectRows(page).toEqual([
    "8 2 3 4 = 1 farnarkle, 0 arkles",
    "5 5 6 6 = 0 farnarkles, 0 arkles",
  ]);
  await button(page, "Edit row 1").click();
  await button(page, "Remove").click();
  await expectRows(page).toEqual(["5 5 6 6 = 0 farnarkles, 0 arkles"]);
  await button(page, "Clear").click();
  await expect(heading(page)).toHaveText("4,096 secrets fit");
});

test("a game pasted from the command line is read", async ({ page }) => {
  await open(page, "helper");
  await paste(page, farnarkle(["play", "--seed", "42"], "1123\n7386\n"));
  await expect(heading(page)).toHaveText("This game is won");
  await expect(page.locator(".secrets li")).toHaveText(["7386"]);
});

test("a bad paste names its line, adds nothing, and stays text", async ({ page }) => {
  await open(page, "helper");
  const text = "1234 1 0\n<img>";
  await paste(page, text);
  await expect(page.locator(".error:not(:empty)")).toContainText(
    /Nothing was added. Line 2: .*<img>/,
  );
  await expect(page.getByLabel("Type or paste rows")).toHaveValue(text);
  await expect(page.locator("img")).toHaveCount(0);
  await paste(page, "1234 1 0\n".repeat(101));
  await expect(page.getByText("at most 100 turns")).toBeVisible();
  await expectRows(page).toEqual([]);
});

test("rows in other symbols say so without flags, and offer their board", async ({ page }) => {
  await open(page, "helper");
  for (const [text, advice] of [
    ["RGBY BW", "unless the board names them, with symbols such as RGBYOP or red,green,blue"],
    [
      farnarkle(["play", "--tiles", "5", "--seed", "1"], "12345\ngive up\n"),
      "and this board has 4 tiles from 1 to 8, which may repeat; choose the same board",
    ],
    ["0123 1A2B", "choose a board with the symbols 0123456789"],
  ]) {
    await paste(page, text);
    await expect(page.locator(".error:not(:empty)")).toContainText(advice);
  }
  await page.getByRole("button", { name: "another board: Bulls and cows" }).click();
  await expectRows(page).toEqual(["0 1 2 3 = 1 bull, 2 cows"]);
});

test("unfinished work outlasts an edit of another row, and a reload", async ({ page }) => {
  await open(page, "helper");
  await page.keyboard.type("1234 12\n567");
  await button(page, "Edit row 1").click();
  await expect(field(page)).toBeFocused();
  await page.keyboard.press("Escape");
  await expectDraft(page).toBe("5 6 7 empty");
  await page.reload();
  await expectDraft(page).toBe("5 6 7 empty");
  await expect(page.getByLabel("Type or paste rows")).toHaveValue("567");
});

test("the same game pasted again, with a typo mended, can replace its rows", async ({ page }) => {
  await open(page, "helper");
  await paste(page, "1. 1234 1 1\n2. 5678 1 1");
  await paste(page, "1. 1234 1 0\n2. 5678 1 1\n3. 1155 0 1");
  await button(page, "Start again with these rows").click();
  await expect(page.getByText("The game has 3 rows. They replace the old ones")).toBeVisible();
});

test("a header is said to hold only for its own text", async ({ page }) => {
  await open(page, "helper");
  await paste(page, "guess cows bulls\n1234 2 0");
  await expectRows(page).toEqual(["1 2 3 4 = 0 farnarkles, 2 arkles"]);
  await expect(page.getByText("does not hold for later rows")).toBeVisible();
});

test("a huge paste is refused without being drawn", async ({ page }) => {
  await open(page, "helper");
  await page.getByLabel("Type or paste rows").evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "1234 1 0\n".repeat(300_000));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await expect(page.getByText("at most 256 KB")).toBeVisible();
  await expect(page.getByLabel("Type or paste rows")).toHaveValue("");
});

test("a paste that may be another game is asked about", async ({ page }) => {
  await open(page, "helper");
  await paste(page, "1234 1 0\n5566 0 1");
  await expect(page.locator(".played")).toHaveCount(2);
  await page.reload();
  await paste(page, "1122 0 0");
  await button(page, "Add to this game").click();
  await expect(page.locator(".played")).toHaveCount(3);
  await paste(page, "1243 1 0\n5678 4 0");
  await button(page, "Start again with these rows").click();
  await expect(page.locator(".played")).toHaveCount(2);
  await paste(page, "1111 0 0");
  await expect(page.getByText("Is this more of it, or another game?")).toBeVisible();
  await expect(page.getByLabel("Type or paste rows")).toHaveValue("1111 0 0");
});

test("each likely slip is offered, and the others are mentioned", async ({ page }) => {
  await open(page, "helper");
  await paste(page, "1234 1 0\n1234 2 0");
  await expect(button(page, "Correct row 1")).toBeVisible();
  await expect(button(page, "Correct row 2")).toBeVisible();
  await expect(page.getByText("Other scores would mend it too")).toHaveCount(0);
  await button(page, "Clear").click();
  await paste(page, MISTYPED);
  await expect(page.getByText("Other scores would mend it too")).toBeVisible();
});

test("an error uses the board's own words for the counts", async ({ page }) => {
  await open(page, `helper?${CLASSIC}`);
  await page.keyboard.type("rgby 3 2\n");
  await expect(page.getByText(/3 blacks.*2 whites/)).toBeVisible();
});

test("Use leaves an old row alone, and no old score reaches the next guess", async ({ page }) => {
  await open(page, "helper");
  await page.keyboard.type("5566 1 0\n");
  await button(page, "Edit row 1").click();
  await button(page, "7").click();
  await button(page, "Use this guess").click();
  await expect(page.locator(".waiting")).toBeVisible();
  await button(page, "Save row").click();
  await expectRows(page).toEqual(["7 5 6 6 = 1 farnarkle, 0 arkles"]);
  await page.keyboard.type("2 1");
  await expect(field(page)).toHaveValue(/^[1-8 ]{7}: 2 1$/);
  await button(page, "Delete").click();
  await button(page, "8").click();
  await expect(field(page)).toHaveValue(/8: $/);
  await button(page, "Clear").click();
  await expectDraft(page).toBe("empty empty empty empty");
});
