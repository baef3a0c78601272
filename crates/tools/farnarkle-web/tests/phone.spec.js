import { button, expect, field, open, paste, test } from "./common.js";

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
  await field(page).tap();
  await page.keyboard.type("2864 01\n7531 11\n5555 20\n8545 30\n");
  await expect(page.locator(".played")).toHaveCount(4);
  for (const part of [".suggestion", ".current"])
    await expect(page.locator(part)).toBeInViewport(WHOLE);
  await page.keyboard.type("4455 21\n");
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

for (const viewport of [
  { width: 360, height: 640 },
  { width: 740, height: 340 },
]) {
  test(`the rules, the review and a new game are a tap away at ${viewport.width} pixels`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await open(page, "play?seed=42");
    await page.keyboard.type("1111\n".repeat(9));
    await expect(page.locator(".played")).toHaveCount(9);
    await expect(button(page, "Rules")).toBeInViewport(WHOLE);
    await button(page, "Rules").tap();
    await expect(page.getByText("Find the secret in as few")).toBeInViewport();
    await page.keyboard.type("7386\n");
    for (const name of ["New game", "See the review"])
      await expect(page.locator(".ending").getByRole("button", { name })).toBeInViewport(WHOLE);
    await button(page, "See the review").tap();
    await expect(page.locator(".review tbody tr").first()).toBeInViewport();
  });
}
