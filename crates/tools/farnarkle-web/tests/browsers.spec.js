// One game, one hint and one proof in Firefox and in WebKit. Playwright drives only its own builds of
// those, so these go through WebDriver.

import { spawn } from "node:child_process";
import { expect, test } from "@playwright/test";
import { Builder, By, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { PAGE } from "../scripts/browser.js";

const BROWSERS = {
  Firefox: {
    driver: ["geckodriver"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"],
    capabilities: { browserName: "MiniBrowser" },
  },
};

async function play(browser) {
  const find = (selector) => browser.findElement(By.css(selector));
  const expectText = (selector) =>
    expect.poll(() => find(selector).getText().catch(String), { timeout: 60_000 });
  const open = async (link, selector) => {
    await browser.get(`${PAGE}#${link}`);
    await expectText(selector).not.toContain("Error");
  };

  await open("play?seed=42", ".playing");
  await find("[data-place]").sendKeys("1123", Key.ENTER, "?");
  await expectText(".hint").toContain("secrets fit");
  await browser.switchTo().activeElement().sendKeys("7386", Key.ENTER);
  await expectText(".ending h2").toBe("You win in 2 turns, with 1 hint");
  await expectText(".review").toContain("Turns lost");

  await open("helper", ".editor");
  await find("textarea").sendKeys("1234 0 0", Key.ENTER);
  await expectText(".advice h2").toBe("256 secrets fit");

  await open("proof?max-tile=4", ".tree");
  await find(".proof .button.main").click();
  await expectText(".proved").toContain("takes 905 guesses");
}

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(`${name} plays a game, gives a hint and proves a board`, async () => {
    const port = await findFreePort();
    const address = `http://127.0.0.1:${port}`;
    const server = spawn(driver[0], [...driver.slice(1), `--port=${port}`], {
      detached: true,
      stdio: "ignore",
    });
    try {
      await expect.poll(() => fetch(`${address}/status`).then(({ ok }) => ok, String)).toBe(true);
      const browser = await new Builder()
        .usingServer(address)
        .withCapabilities(capabilities)
        .build();
      await play(browser).finally(() => browser.quit());
    } finally {
      process.kill(-server.pid);
    }
  });
}
