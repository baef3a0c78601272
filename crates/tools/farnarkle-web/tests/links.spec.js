// Links, and what the browser keeps.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import {
  button,
  CLASSIC,
  expect,
  expectDraft,
  expectRows,
  giveUp,
  inRepository,
  open,
  PAGE,
  paste,
  test,
} from "./common.js";

const FIRST_TURN = ["1 1 2 3 = 0 farnarkles, 1 arkle"];

async function start(page) {
  await page.locator(".places").waitFor();
  await page.keyboard.type("1123\n45");
  await expectDraft(page).toBe("4 5 empty empty");
}

test("a game outlasts a reload, another view, a friend's link and a bare address", async ({
  page,
}) => {
  await open(page, "play?seed=42");
  await start(page);
  await page.reload();
  await expectDraft(page).toBe("4 5 empty empty");
  await page.getByRole("link", { name: "Helper" }).click();
  await paste(page, "5678 BW");
  await page.locator(".played").waitFor();
  await page.reload();
  await expectRows(page).toEqual(["5 6 7 8 = 1 farnarkle, 1 arkle"]);
  await page.getByRole("link", { name: "Play" }).click();
  await expectRows(page).toEqual(FIRST_TURN);
  await page.goto(`${PAGE}#play?seed=43`);
  await expectRows(page).toEqual([]);
  await page.goBack();
  await expectRows(page).toEqual(FIRST_TURN);
  await open(page, "");
  await expectRows(page).toEqual(FIRST_TURN);
});

test("from a static host, a copied link gives a friend the same secret", async ({
  page,
  browser,
}) => {
  const server = createServer((_, reply) =>
    reply.setHeader("content-type", "text/html").end(readFileSync(new URL(PAGE))),
  );
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`http://127.0.0.1:${server.address().port}/any/folder/game.html`);
  await button(page, "Copy link").click();
  await page.getByText("Copied.").waitFor();
  const friend = await browser.newPage();
  await friend.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await Promise.all([page, friend].map(giveUp));
  await page.locator(".ending").waitFor();
  await expect(friend.locator(".secret .pegs")).toHaveAccessibleName(
    await page.locator(".secret .pegs").getAttribute("aria-label"),
  );
  await friend.close();
  server.close();
});

test("a bad link says what is wrong with it", async ({ page }) => {
  for (const [link, cause] of [
    ["plya", 'Found "plya" after the #'],
    ["play?sed=4", 'Found "sed", expected one of'],
    ["play?seed=1&seed=2", "Seed is there twice"],
    ["play?seed=-1", "A seed is a whole number"],
    ["play?seed=18446744073709551616", "A seed is a whole number"],
    ["play?tiles=<b>4</b>", 'Tiles: found "<b>4</b>"'],
    ["play?tiles=%E0%A4%A", "stands for no character"],
    ["play?board=moo", "expected one of lab, classic, bulls"],
    ["play?tiles=0", "1 to 16"],
    ["helper?tiles=16&max-tile=32", "too big a board"],
    ["proof?symbols=RGR", "is there twice"],
    ["play?symbols=RGB&max-tile=4", "leave max-tile out"],
    ["play?no-repeats=false", "takes no value"],
  ]) {
    await open(page, link);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await page.getByText("Start a new game").click();
  await start(page);
});

test("symbols stay text, in the page and in the command that it shows", async ({ page }) => {
  await open(page, `play?symbols=${encodeURIComponent("&lt,$HOME,{a},#")}&seed=1`);
  await expect(button(page, "&lt")).toBeVisible();
  await expect(page.locator("code")).toHaveText(
    "farnarkle play --tiles 4 --symbols '&lt,$HOME,{a},#' --seed 1",
  );
});

test("version 1 of the links and the saved games opens", async ({ page }) => {
  const sample = JSON.parse(readFileSync(inRepository("fixtures/formats/v1.page.json"), "utf8"));
  await open(page, "proof");
  await page.evaluate((sample) => Object.assign(localStorage, sample), sample);
  await open(page, "");
  await expectRows(page).toEqual(FIRST_TURN);
  await expectDraft(page).toBe("1 5 empty empty");
  await expect(button(page, "Keep 1 in place 1")).toHaveAttribute("aria-pressed", "true");
  await open(page, "helper?tiles=4&symbols=0123456789&no-repeats");
  await expectRows(page).toEqual(["0 1 2 3 = 1 bull, 2 cows"]);
  await expectDraft(page).toBe("4 empty empty empty");
  await button(page, "Undo").click();
  await expectRows(page).toEqual([]);
});

test("a damaged save is reported, and kept until the next move", async ({ page }) => {
  const key = "farnarkle 1 play?tiles=4&max-tile=8&seed=42";
  const game = {
    draft: { tiles: [0, 0, 0, 0], cursor: 0 },
    kept: Array(4).fill(false),
    hinted: [],
    gaveUp: false,
  };
  for (const text of ["{", "[]", JSON.stringify({ ...game, guesses: [[9, 9, 9, 9]] })]) {
    await open(page, "helper");
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text]);
    await open(page, "play?seed=42");
    await expect(page.getByRole("alert")).toHaveText(
      /^The saved game is damaged, and cannot be opened\. [^{:]*$/,
    );
    expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(text);
    await start(page);
  }
});

test("a browser that keeps nothing still plays, and says so", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("denied");
      },
    }),
  );
  await open(page, "play?seed=42");
  await start(page);
  await expect(page.getByRole("alert")).toContainText("a reload would lose it");
});

test("two tabs each keep to their own game", async ({ page, context }) => {
  await open(page, "play?seed=42");
  await start(page);
  await open(await context.newPage(), "play?seed=7");
  await page.getByRole("link", { name: "Helper" }).click();
  await page.getByRole("link", { name: "Play" }).click();
  await page.locator(".playing").waitFor();
  await expectRows(page).toEqual(FIRST_TURN);
});

test("a link that was cut short is refused, and leads back to the games", async ({ page }) => {
  await open(page, `play?${CLASSIC}&seed=42`);
  expect(page.url()).toMatch(/#[0-9a-f]{6}\/play\?seed=42&board=classic$/);
  await page.keyboard.type("rg");
  await expectDraft(page).toBe("red green empty empty");
  await page.goto(page.url().replace("&board=classic", ""));
  await expect(page.getByRole("alert")).toContainText("may have been cut short");
  await expect(page.locator(".games a")).toHaveCount(1);
  await page.getByRole("link", { name: "Back to your games" }).click();
  await expectDraft(page).toBe("red green empty empty");
});
