// Times the page against the native build, on one thread and side by side. Build the page first.
//
// Each game gets a fresh page and a fresh process, so neither side has solved anything on its board.
// The page is first left alone for a moment, as a person would leave it. Hints and reviews are timed
// inside the worker, and the proof from the button.

import { execFileSync, spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { LAUNCH, PAGE } from "./browser.js";

/** @typedef {import("@playwright/test").Page} Page */

const [GAMES, TURNS, PROOFS] = [8, 4, 3];
const PAUSE_MS = 1000;
const KEYS = "123456789abcdefg";
const BUILD = [
  "build",
  "--release",
  "--quiet",
  "--features",
  "native",
  "--example",
  "native",
  "--message-format",
  "json",
];
const NATIVE =
  /"executable":"([^"]+)"/.exec(execFileSync("cargo", BUILD, { encoding: "utf8" }))?.[1] ?? "";

const browser = await chromium.launch(LAUNCH);
/** @type {Map<string, { page: number[], native: number[] }>} */
const times = new Map();

/** @type {(task: string, page?: number, native?: number) => void} */
function note(task, page = NaN, native = NaN) {
  const old = times.get(task) ?? { page: [], native: [] };
  times.set(task, { page: [...old.page, page], native: [...old.native, native] });
}

/** @type {(page: Page, name: string, count: number) => Promise<unknown>} */
const answered = (page, name, count) =>
  page.waitForFunction(
    (it) => performance.getEntriesByName(it.name).length >= it.count,
    { name, count },
    { polling: 200, timeout: 0 },
  );

/**
 * Does something on a fresh page, then puts the same questions to a fresh native process.
 * @type {(link: string, name: string, act: (page: Page) => Promise<unknown>) => Promise<[number[], number[]]>}
 */
async function sideBySide(link, name, act) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  /** @type {string[]} */
  const questions = [];
  await page.exposeFunction("overhear", (/** @type {{ name: string, question: unknown }} */ it) => {
    if (it.name === name) questions.push(`${name} ${JSON.stringify(it.question)}\n`);
  });
  await page.addInitScript(`const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) { post.call(this, request); overhear(request); };`);
  await page.goto(`${PAGE}#${link}`);
  await answered(page, "advise", 1);
  await page.waitForTimeout(PAUSE_MS);
  await page.evaluate(() => performance.clearMeasures());
  questions.length = 0;
  await act(page);
  const ours = await page.evaluate((name) => {
    const stages = ["write", "check"].flatMap((stage) => performance.getEntriesByName(stage));
    const measures = /** @type {PerformanceMeasure[]} */ (performance.getEntriesByName(name));
    return measures.flatMap((it) => [
      ...stages.map((stage) => stage.startTime - it.startTime),
      it.detail,
    ]);
  }, name);
  await page.close();
  const { stdout } = spawnSync(NATIVE, {
    input: questions.join(""),
    encoding: "utf8",
    env: { RAYON_NUM_THREADS: "1" },
  });
  return [
    ours,
    stdout
      .trim()
      .split("\n")
      .flatMap((line) => JSON.parse(line)),
  ];
}

let random = 1;
/** @type {(tiles: number, maxTile: number) => string} */
function randomGuess(tiles, maxTile) {
  const tile = () => {
    random = (random * 48271) % 2147483647;
    return KEYS[random % maxTile];
  };
  return `${Array.from({ length: tiles }, tile).join("")}\n`;
}

for (const [tiles, maxTile] of /** @type {const} */ ([
  [4, 8],
  [4, 6],
  [8, 12],
])) {
  for (let seed = 0; seed < GAMES; seed++) {
    const link = `play?tiles=${tiles}&max-tile=${maxTile}&seed=${seed}`;
    const guesses = Array.from({ length: TURNS }, () => randomGuess(tiles, maxTile));
    const [page, native] = await sideBySide(link, "advise", async (page) => {
      for (const [turn, guess] of guesses.entries()) {
        await page.keyboard.type(`${guess}?`);
        await answered(page, "advise", turn + 1);
      }
    });
    for (const [i, time] of page.entries()) note(`a hint on ${tiles}x${maxTile}`, time, native[i]);

    const [[review], [nativeReview]] = await sideBySide(link, "review", async (page) => {
      await page.keyboard.type(guesses.join(""));
      await page.getByText("Give up").click();
      await page.getByText("Show the secret").click();
      await answered(page, "review", 1);
    });
    note(`a review on ${tiles}x${maxTile}`, review, nativeReview);
  }
}
for (let run = 0; run < PROOFS; run++) {
  const [page, native] = await sideBySide("proof", "prove", async (page) => {
    await page.getByText("Solve and check").click();
    await answered(page, "prove", 1);
  });
  note("solving 4x8", page[0], native[0]);
  note("solving, certifying and checking 4x8", page[2], native[2]);
}
await browser.close();

/** @type {(all: number[]) => number} */
const mean = (all) => all.reduce((sum, time) => sum + time, 0) / all.length;
/** @type {(number: number) => number} */
const rounded = (number) => Number(number.toFixed(1));
console.table(
  [...times].map(([task, { page, native }]) => ({
    task,
    "page, mean ms": rounded(mean(page)),
    "native, mean ms": rounded(mean(native)),
    ratio: rounded(mean(page) / mean(native)),
    "page, worst ms": rounded(Math.max(...page)),
  })),
);
