// The page and the command line give the same secrets, scores, hints and reviews.

import { CLASSIC, expect, farnarkle, flagsOf, giveUp, MOO, open, paste, test } from "./common.js";

/** Each board, and some guesses that are far from the best. */
const GAMES = [
  ["", ["1 1 2 3", "4 5 6 6", "8 1 8 2"]],
  [CLASSIC, ["red red red green", "blue yellow orange purple"]],
  [MOO, ["0 1 2 3", "9 2 5 6", "4 0 7 8"]],
  ["max-tile=12", ["1 2 3 4", "12 11 5 5", "9 9 7 1"]],
  ["tiles=5&max-tile=5", ["1 1 2 3 4", "5 5 5 2 1"]],
  ["tiles=5&max-tile=32", ["1 2 3 4 5", "32 31 30 29 6"]],
  ["tiles=8&max-tile=16", ["1 2 3 4 5 6 7 8", "9 9 10 11 12 16 1 1"]],
  ["tiles=16&max-tile=4", ["1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 4"]],
];

for (const [board, guesses] of GAMES) {
  for (const seed of ["7", "18446744073709551615"]) {
    test(`seed ${seed} on ${board || "the lab's board"}`, async ({ page }) => {
      const query = [board, `seed=${seed}`].filter(Boolean).join("&");
      const played = farnarkle(["play", ...flagsOf(query)], `${guesses.join("\n")}\ngive up\n`);
      const scores = [...played.matchAll(/([0-9]+) farnarkles ([0-9]+) arkles/g)];
      expect(scores).toHaveLength(guesses.length);

      await open(page, `play?${query}`);
      for (const name of guesses.flatMap((guess) => [...guess.split(" "), "Guess"])) {
        await page
          .locator(".playing")
          .getByRole("button", { name, exact: true })
          .dispatchEvent("click");
      }
      await giveUp(page);
      await page.locator(".review table").waitFor();
      const packed = (text) => text.replaceAll(" ", "");
      const secret = await page.locator(".secret .pegs").getAttribute("aria-label");
      expect(packed(played)).toContain(packed(`The secret was ${secret}.`));
      const review = (await page.locator(".review table").innerText()).replaceAll(",", "");
      const figures = (text) =>
        text.match(/[0-9]+ → [0-9]+|[0-9]+\.[0-9]{3}|as good as any|an estimate/g).sort();
      expect(figures(review.toLowerCase())).toEqual(figures(played));

      await open(page, `helper?${board}`);
      let rows = "";
      for (const [turn, guess] of guesses.entries()) {
        const row = `${guess}: ${scores[turn][1]}A${scores[turn][2]}B`;
        rows += `${row}\n`;
        const hint = JSON.parse(farnarkle(["hint", "--json", ...flagsOf(board)], rows));
        await paste(page, row);
        await expect(page.locator(".advice h2")).toHaveText(
          new RegExp(`^${hint.candidates.toLocaleString("en")} secrets? fit`),
        );
        await expect(page.locator(".suggestion .pegs")).toHaveAccessibleName(hint.guess.join(" "));
      }
    });
  }
}
