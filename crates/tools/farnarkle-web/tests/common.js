// Opening the page, reading it as a screen reader would, and running the command line beside it.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { PAGE } from "../scripts/browser.js";

export { expect, PAGE };
export const inRepository = (path) =>
  fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

export const CLASSIC = "symbols=red,green,blue,yellow,orange,purple";
export const MOO = "symbols=0123456789&no-repeats";

/** Every test fails if the page throws, breaks its own policy, or asks the network for anything. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    page.on(
      "request",
      (it) => /^http/.test(it.url()) && !it.isNavigationRequest() && faults.push(it.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Loads the page afresh, and waits for its view. */
export async function open(page, link) {
  await page.goto("about:blank");
  await page.goto(`${PAGE}#${link}`);
  await page.locator("main .card").first().waitFor();
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const field = (page) => page.locator(".editor textarea");

export async function paste(page, text) {
  await field(page).dispatchEvent("paste");
  await field(page).fill(text);
  await page.keyboard.press("Enter");
}

export async function giveUp(page) {
  await button(page, "Give up").click();
  await button(page, "Show the secret").click();
}

export const labels = (locator) => locator.evaluateAll((all) => all.map((it) => it.ariaLabel));

/** Each row as "GUESS = SCORE". */
export const expectRows = (page) =>
  expect.poll(() =>
    page
      .locator(".played")
      .evaluateAll((rows) =>
        rows.map(
          (row) =>
            `${row.querySelector(".pegs").ariaLabel} = ${row.querySelector(".marks").ariaLabel}`,
        ),
      ),
  );

export const expectDraft = (page) =>
  expect.poll(async () =>
    (await labels(page.locator("[data-place]"))).map((it) => it.split(": ")[1]).join(" "),
  );

/** A link's fields are the command line's flags. */
export const flagsOf = (query) =>
  query
    .split("&")
    .filter(Boolean)
    .map((field) => `--${field}`);

export function tryFarnarkle(args, input = "") {
  const program = process.env.FARNARKLE ?? inRepository("target/debug/farnarkle");
  const result = spawnSync(program, args, { input, encoding: "utf8" });
  if (result.error) throw result.error;
  return result;
}

export function farnarkle(args, input = "") {
  const { stdout, stderr, status } = tryFarnarkle(args, input);
  expect(status, stderr).toBe(0);
  return stdout;
}
