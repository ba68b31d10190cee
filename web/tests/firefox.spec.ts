// The main path in Firefox as its users have it, through WebDriver BiDi.

import { execSync } from "node:child_process";
import { test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { Site } from "./servers";

test("Firefox plays, keeps its library, analyses, and works offline @site @slow", async () => {
  const site = new Site();
  await site.start();
  const executablePath =
    process.env.FIREFOX ?? execSync("command -v firefox-esr").toString().trim();
  const browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
  });
  const page = await browser.newPage();
  const count = (selector: string, wanted: number) =>
    page.waitForFunction(
      (selector, wanted) => document.querySelectorAll(selector).length === wanted,
      {},
      selector,
      wanted,
    );
  const play = async (point: string) => {
    const { x, y, width } = await (await page.waitForSelector(".board .frame")).boundingBox();
    await page.mouse.click(
      x + (width / 14) * (point.charCodeAt(0) - 97),
      y + (width / 14) * (15 - Number(point.slice(1))),
    );
    await page.waitForSelector(`.stone[data-point=${point}]`);
  };
  try {
    await page.goto(site.link);
    await play("h8");
    await count(".stone", 2);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await site.kill();
    await page.goto("about:blank");
    await page.goto(site.link);
    await count(".stone", 2);
    await play("a1");
    await count(".stone", 4);
    await count(".notice", 0);

    await page.locator("button ::-p-text(Analyse)").click();
    await count(".lines .line > .black:first-child", 3);
    await play("o15");
    // The first search has stopped, or this one would still be waiting.
    await count(".lines .line > .white:first-child", 3);
    await page.locator("a ::-p-text(Library)").click();
    await count(".own .game", 2);
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/firefox.png` });
  } finally {
    await browser.close();
    await site.end();
  }
});
