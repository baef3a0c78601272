// Takes the README's picture: a finished game on a desktop, beside a hint on a phone. Build the
// page first.

import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { LAUNCH, PAGE } from "./browser.js";

const HEIGHT = 700;
const browser = await chromium.launch(LAUNCH);

/** @type {(width: number, colorScheme: "light" | "dark") => Promise<import("@playwright/test").Page>} */
const screen = (width, colorScheme) =>
  browser.newPage({ viewport: { width, height: HEIGHT }, colorScheme, reducedMotion: "reduce" });

const [desktop, phone] = [await screen(1000, "light"), await screen(360, "dark")];
await desktop.goto(`${PAGE}#play?seed=42`);
await desktop.locator(".places").waitFor();
await desktop.keyboard.type("1122\n3456\n7755\n7438\n7386\n");
await desktop.locator(".review table").waitFor();

await phone.goto(`${PAGE}#play?symbols=red,green,blue,yellow,orange,purple&seed=7`);
await phone.locator(".places").waitFor();
await phone.keyboard.type("rrgb\nypgo\nrbyo\n=?");
await phone.locator(".suggestion").waitFor();

const both = await screen(1380, "light");
let html = '<body style="margin: 0; display: flex; gap: 20px">';
for (const page of [desktop, phone]) {
  const png = (await page.screenshot()).toString("base64");
  html += `<img style="border-radius: 16px" src="data:image/png;base64,${png}">`;
}
await both.setContent(html);
await both.screenshot({
  path: fileURLToPath(new URL("../../../../docs/page.png", import.meta.url)),
  omitBackground: true,
});
await browser.close();
