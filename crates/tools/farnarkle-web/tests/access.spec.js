// Every view, in both themes and at two sizes: it fits, and axe finds no barrier in it.

import AxeBuilder from "@axe-core/playwright";
import { button, CLASSIC, expect, giveUp, open, paste, test } from "./common.js";

async function check(page, shown) {
  await page.locator(shown).first().waitFor();
  await expect(page.locator(".thinking")).toHaveCount(0);
  // A button that is still fading in has too little contrast.
  await page.waitForFunction(() => document.getAnimations().length === 0);
  expect(
    (await new AxeBuilder({ page }).analyze()).violations.map((it) => [it.id, it.nodes[0].html]),
  ).toEqual([]);
  const spilling = await page
    .locator("html, .card, .row")
    .evaluateAll((all) =>
      all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.className),
    );
  expect(spilling).toEqual([]);
}

for (const [colorScheme, width, board] of [
  ["light", 320, "tiles=8&max-tile=12"],
  ["dark", 320, CLASSIC],
  ["light", 1200, ""],
  ["dark", 1200, "tiles=16&max-tile=3"],
]) {
  test(`${board || "the lab's board"} in the ${colorScheme} at ${width} pixels`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 700 });
    await page.emulateMedia({ colorScheme });
    await open(page, `play?${board}&seed=1`);
    const names = await page.locator(".palette button").first().getAttribute("aria-label");
    const guess = Array(await page.locator("[data-place]").count()).fill(names);
    await page.keyboard.type(`${guess.map((name) => name[0]).join("")}\n=?`);
    await check(page, ".suggestion");
    await giveUp(page);
    await check(page, ".review table");
    await page.getByRole("button", { name: "Board:" }).click();
    await check(page, "dialog[open]");

    await open(page, `helper?${board}`);
    await paste(page, `${guess.join(" ")}: 1 0\n${guess.join(" ")}: 2 0`);
    await check(page, ".at-fault");
    await page.getByRole("button", { name: "Correct row" }).first().click();
    await check(page, ".secrets");

    await open(page, `proof?${CLASSIC}`);
    for (let depth = 0; depth < 3; depth++)
      await page.locator("[aria-expanded=false]").nth(1).click();
    await button(page, "Solve and check").click();
    await check(page, ".proved");
  });
}

test("with text twice the size, a phone still fits every view", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  const browser = await page.context().newCDPSession(page);
  const openLarge = async (link) => {
    await open(page, link);
    await browser.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });
    await expect(page.locator("body")).toHaveCSS("font-size", "32px");
  };
  await openLarge("play?seed=42");
  await page.keyboard.type("1123\n?");
  await check(page, ".suggestion");
  await giveUp(page);
  await check(page, ".review table");
  await openLarge("helper");
  await paste(page, "1234 1 0\n1234 2 0");
  await check(page, ".at-fault");
  await openLarge("proof");
  await check(page, ".tree");
});

test("a phone on its side shows the guess, the hint and the buttons together", async ({ page }) => {
  await page.setViewportSize({ width: 740, height: 340 });
  await open(page, "play?seed=42");
  await page.keyboard.type("1111\n2222\n3333\n4444\n5555\n6666\n?");
  await check(page, ".suggestion");
  for (const part of [".current", ".suggestion", ".palette", ".enter"]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  }
});
