import { button, expect, open, paste, test } from "./common.js";

test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

const WHOLE = { ratio: 0.99 };

test("the first screen gives the aim, and leads to rules that explain repeats", async ({
  page,
}) => {
  await open(page, "play?seed=42");
  await expect(page.getByText("Find the 4 hidden tiles")).toBeInViewport(WHOLE);
  await expect(page.locator(".enter")).toBeInViewport(WHOLE);
  await button(page, "How to play").tap();
  await expect(page.getByText("No tile counts twice")).toBeInViewport();
});

test("a score has its words on the board and in the tree", async ({ page }) => {
  await open(page, "play?seed=42");
  await page.keyboard.type("1123\n");
  await expect(page.locator(".played .words")).toHaveText("0 farnarkles, 1 arkle");
  await open(page, "proof");
  await expect(page.locator(".tree .words").first()).toHaveText("0 farnarkles, 0 arkles");
});

test("the advice and the corrections stay in sight as rows are added", async ({ page }) => {
  await open(page, "helper");
  await page.keyboard.type("286401\n753111\n555520\n854530\n");
  await expect(page.locator(".played")).toHaveCount(4);
  for (const part of [".suggestion", ".current"])
    await expect(page.locator(part)).toBeInViewport(WHOLE);
  await page.keyboard.type("445521\n");
  await expect(page.locator(".correction").last()).toBeInViewport(WHOLE);
  await button(page, "Undo").tap();
  await paste(page, "4455 1 2");
  await expect(page.locator(".suggestion")).toBeInViewport(WHOLE);
});

test("a double tap takes back one turn", async ({ page }) => {
  await open(page, "play?seed=42");
  await page.keyboard.type("1111\n2222\n");
  await expect(page.locator(".played")).toHaveCount(2);
  // Both taps are made in the page, so that a busy machine cannot draw them apart.
  await button(page, "Undo").evaluate((undo) => {
    for (const _ of [1, 2])
      undo.dispatchEvent(new PointerEvent("click", { bubbles: true, pointerType: "touch" }));
  });
  await page.keyboard.type("3");
  await expect(page.locator("[data-place='0']")).toHaveAccessibleName("Place 1: 3");
  await expect(page.locator(".played")).toHaveCount(1);
});
