// The one list of games, across all boards.

import { readFileSync } from "node:fs";
import { button, expect, expectDraft, expectRows, inRepository, open, test } from "./common.js";

const games = (page) => page.locator(".games a");

test("the last game is the last on any board, even with no guess in it", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await open(page, "play?seed=42");
  await page.keyboard.type("1123\n");
  await expect(page.locator(".played")).toHaveCount(1);
  await open(page, "play?symbols=cat, dog, owl&seed=007");
  await page.keyboard.type("d");
  await expectDraft(page).toBe("dog empty empty empty");
  await open(page, "play?seed=1");
  await expect(games(page)).toHaveText([
    "4 of cat,dog,owl seed 7, 0 turns, unfinished",
    "The lab's board seed 42, 1 turn, unfinished",
  ]);
  await page.getByRole("link", { name: "Back to your last game" }).click();
  await expectDraft(page).toBe("dog empty empty empty");
  await open(page, "play?symbols=cat dog owl&seed=7");
  await expectDraft(page).toBe("dog empty empty empty");
});

test("a long name fits a phone's list", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, "play?seed=1&symbols=red,green,blue,yellow,orange,purple,pink,white");
  await page.keyboard.type("r");
  await expectDraft(page).toBe("red empty empty empty");
  await open(page, "play?seed=3");
  await expect(games(page)).toHaveCount(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("the same secret again keeps the finished game and its review", async ({ page }) => {
  await open(page, "play?seed=42");
  await page.keyboard.type("1123\n7386\n");
  await button(page, "Same secret again").click();
  await page.locator(".playing").waitFor();
  await page.keyboard.type("1111\n");
  await expect(page.locator(".played")).toHaveCount(1);
  await page.reload();
  await expectRows(page).toEqual(["1 1 1 1 = 0 farnarkles, 0 arkles"]);
  await games(page).getByText("2 turns, won").click();
  await expect(page.locator(".review tbody tr")).toHaveCount(2);
  await expect(games(page)).toContainText(["(game 2)"]);
});

test("games that version 1 saved under two spellings all still open", async ({ page }) => {
  const sample = JSON.parse(readFileSync(inRepository("fixtures/formats/v1.page.json"), "utf8"));
  const [key, helper] = [
    "farnarkle 1 play?tiles=4&max-tile=8&seed=",
    "farnarkle 1 helper?tiles=4&symbols=",
  ];
  sample[`${key}042`] = sample[`${key}42`].replace("1,1,2,3", "1,7,7,7");
  sample["farnarkle 1 last"] = '"play?seed=042&tiles=4&max-tile=8"';
  sample[`${helper}0,1,2,3,4,5,6,7,8,9&no-repeats`] = sample[`${helper}0123456789&no-repeats`];
  await open(page, "proof");
  await page.evaluate((sample) => Object.assign(localStorage, sample), sample);
  await open(page, "");
  await expectRows(page).toEqual(["1 7 7 7 = 0 farnarkles, 1 arkle"]);
  await expect(games(page)).toHaveCount(3);
  await games(page).getByText("seed 42").click();
  await expectRows(page).toEqual(["1 1 2 3 = 0 farnarkles, 1 arkle"]);
  await games(page).getByText("Helper, 1 row (game 2)").click();
  await expectRows(page).toEqual(["0 1 2 3 = 1 bull, 2 cows"]);
});

test("version 2 of the links and the saved games opens", async ({ page }) => {
  const sample = JSON.parse(readFileSync(inRepository("fixtures/formats/v2.page.json"), "utf8"));
  await open(page, "proof");
  await page.evaluate((sample) => Object.assign(localStorage, sample), sample);
  await open(page, JSON.parse(sample["farnarkle 1 last"]));
  await expectDraft(page).toBe("red green empty empty");
  await games(page).getByText("Helper").click();
  await expectRows(page).toEqual(["1 2 3 4 = 1 farnarkle, 2 arkles"]);
  await expectDraft(page).toBe("5 6 empty empty");
});
