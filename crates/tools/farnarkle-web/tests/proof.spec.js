import { readFileSync } from "node:fs";
import { button, expect, farnarkle, inRepository, open, test } from "./common.js";

test("the tree's branches add up, all the way down to a win", async ({ page }) => {
  await open(page, "proof");
  await expect(page.locator(".figures dd")).toHaveText(["4.998", "20,471", "7"]);
  const count = (text) => Number(/([0-9,]+) secrets?/.exec(text)[1].replace(",", ""));
  let [list, secrets, depth] = [page.locator(".tree > ul"), 4096, 1];
  for (; ; depth++) {
    const sizes = await list.locator("> li > .branch").allInnerTexts();
    expect(sizes.map(count).reduce((sum, size) => sum + size)).toBe(secrets);
    const next = list.locator("xpath=li[button]").first();
    if (!(await next.count())) break;
    await next.locator("> button").click();
    [list, secrets] = [next.locator("> ul"), count(await next.locator("> button").innerText())];
    await list.waitFor();
  }
  expect(depth).toBeGreaterThan(3);
});

test("the lab's board is proved, after a cancelled try, and the command line accepts the files", async ({
  page,
}) => {
  await open(page, "proof");
  await button(page, "Solve and check").click();
  await expect(page.getByRole("progressbar")).toHaveCount(3);
  await button(page, "Cancel").click();
  await expect(page.getByText("Nothing was proved")).toBeVisible();
  await expect(button(page, "Solve and check")).toBeFocused();
  await button(page, "Solve and check").click();
  await expect(page.locator(".proved")).toContainText("takes 20,471 guesses", { timeout: 150_000 });
  const files = [];
  for (const name of ["strategy", "certificate"]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText(`Save the ${name}`).click(),
    ]);
    files.push(await download.path());
  }
  const shipped = inRepository("crates/tools/farnarkle-strategies/strategies/4x8.strategy");
  expect(readFileSync(files[0], "utf8")).toBe(readFileSync(shipped, "utf8"));
  expect(farnarkle(["verify", files[0], "--proof", files[1]])).toMatch(/is optimal/);
});

test("a long proof shows progress, leaves the page working, and ends when cancelled", async ({
  page,
}) => {
  await open(page, "proof?max-tile=10");
  await button(page, "Solve and check").click();
  await expect(page.locator(".stages")).toContainText(/[1-9][0-9]*%/);
  await page.locator("[aria-expanded]").first().click();
  await expect(page.locator(".tree ul ul")).toBeVisible();
  const workers = page.workers().length;
  await button(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(workers - 1);
});

test("a small board is solved on the spot, and a big one says what can be done", async ({
  page,
}) => {
  await open(page, "proof?max-tile=4");
  await button(page, "Solve and check").click();
  await expect(page.locator(".proved")).toContainText("takes 905 guesses");
  await open(page, "proof?max-tile=12");
  await expect(page.getByText("farnarkle solve --tiles 4 --max-tile 12")).toBeVisible();
  await open(page, "proof?tiles=5");
  await expect(page.locator(".figures")).toContainText("5.441");
  for (const board of ["tiles=5&max-tile=6", "tiles=6&max-tile=4", "tiles=8&max-tile=3"]) {
    await open(page, `proof?${board}`);
    await button(page, "Solve and check").dblclick();
    await expect(button(page, "Cancel")).toBeVisible();
  }
  await open(page, "proof?tiles=8");
  await expect(page.getByText("no optimal strategy for this board")).toBeVisible();
});

test("a board with no strategy ready shows its tree once it is proved", async ({ page }) => {
  await open(page, "proof?tiles=10&max-tile=2");
  await expect(page.getByText("no strategy ready")).toBeVisible();
  await button(page, "Solve and check").click();
  await expect(page.locator(".figures")).toContainText("5,147", { timeout: 150_000 });
  await expect(page.locator(".tree .root")).toContainText("1,024 secrets");
  await expect(page.getByText("hours")).toHaveCount(0);
});
