import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, expect, type Page } from "@playwright/test";
import { downloaded, file, newGame, open, play, press, stone, stones, test } from "./app";
import { NARABE, type Site } from "./servers";

const STORED = fileURLToPath(
  new URL("../../crates/cli/tests/stored/library-1.db", import.meta.url),
);

function isKeptOffline(page: Page): Promise<unknown> {
  return page.waitForFunction(() => navigator.serviceWorker.controller);
}

test("little is fetched before a game, and after one visit a whole game is played offline @site @quick", async ({
  page,
  server,
}) => {
  await page.goto(server.link);
  await play(page, "h8");
  await expect(page.locator(".stone")).toHaveCount(2);
  const all = (server as Site).sent;
  const sent = all.slice(0, all.findIndex(([name]) => name.endsWith(".net")) + 1);
  expect(sent.reduce((sum, [, bytes]) => sum + bytes, 0)).toBeLessThan(3_000_000);
  expect(sent.filter(([name]) => /^data|text/.test(name))).toEqual([
    [expect.stringMatching(/standard.net$/), expect.any(Number)],
  ]);

  await isKeptOffline(page);
  await server.kill();
  await page.goto("about:blank");
  await page.goto(server.link);
  await expect(page.locator(".stone")).toHaveCount(2);
  await newGame(page, server, { Rules: "caro", Level: "7" });
  for (let row = 1; !(await page.locator(".ended").isVisible()); row += 1) {
    await play(page, `${row % 2 ? "a" : "o"}${row}`);
    await expect(page.locator(".stone")).toHaveCount(2 * row);
  }
  await expect(page.locator(".outcome")).toHaveText("You lost");
  await page.goto(`${server.link}#/puzzles`);
  await expect(page.getByRole("heading", { name: /^Puzzle \d/ })).toBeVisible();
});

test("the library outlasts a reload and an update of the site @site @quick", async ({
  page,
  server,
}) => {
  await newGame(page, server, {});
  await play(page, "h8 i9");
  await isKeptOffline(page);
  const site = server as Site;
  const next = join(site.folder, "next");
  cpSync(site.root, next, { recursive: true });
  const edit = (name: string, from: RegExp, to: string) =>
    writeFileSync(join(next, name), readFileSync(join(next, name), "utf8").replace(from, to));
  edit("index.html", /<html /, '<html data-version="next" ');
  edit("offline.js", /(url:"index.html",revision:")/, "$1next");
  site.root = next;
  await page.reload();
  await expect(stone(page, "i9")).toBeVisible();
  await press(page, "Reload");
  await expect(page.locator("html")).toHaveAttribute("data-version", "next");
  await play(page, "j10");
  expect(await stones(page)).toEqual(["h8", "i9", "j10"]);
});

test("the library outlasts a killed browser @site", async ({ server, launchOptions }) => {
  const profile = join(server.folder, "profile");
  const launch = () =>
    chromium.launchPersistentContext(profile, { ...launchOptions, locale: "en" });
  const first = await launch();
  await newGame(first.pages()[0], server, {});
  await play(first.pages()[0], "h8 i9");
  const session = await first.browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const closed = first.waitForEvent("close");
  for (const { id, type } of processInfo)
    if (/browser|renderer/.test(type)) process.kill(id, "SIGKILL");
  await closed;
  const second = await launch();
  await second.pages()[0].goto(server.link);
  await expect(second.pages()[0].locator(".stone")).toHaveCount(2);
  await second.close();
});

test("the library goes to the desktop program and comes back, and one of version 1 opens @site", async ({
  page,
  server,
}) => {
  await page.goto(`${server.link}#/library`);
  await page.getByLabel("Import files").setInputFiles(file("a.sgf", "(;PB[one];B[hh])"));
  await expect(page.locator(".database .game")).toHaveCount(1);
  const [library, more] = ["library.db", "b.sgf"].map((name) => join(server.folder, name));
  copyFileSync(await downloaded(page, "Download the library"), library);
  writeFileSync(more, "(;PB[two];B[aa])");
  execFileSync(NARABE, ["db", "import", more, "--db", library], { stdio: "ignore" });
  const restore = async (path: string) => {
    await page.getByLabel("Restore from a file").setInputFiles(path);
    await press(page, "Replace the library");
  };
  await restore(library);
  await expect(page.locator(".database .names")).toHaveText(["two – ?", "one – ?"]);
  await restore(more);
  await expect(page.locator(".notice")).toContainText("not a narabe");
  await page.reload();
  await expect(page.locator(".database .game")).toHaveCount(2);
  await restore(STORED);
  await expect(page.locator(".notice")).toContainText("restored");
  await page.goto(`${server.link}#/study/4/20`);
  await expect(page.locator(".comment")).toHaveText("Too late. 太晚了");
});

test("a part that could not be fetched is asked for again @site", async ({ page, server }) => {
  await page.goto(`${server.link}#/library`);
  await expect(page.locator(".found")).toBeVisible();
  await server.kill();
  await page.goto(`${server.link}#/proof`);
  await expect(page.locator(".notice")).toContainText("could not be fetched");
  await server.start();
  await press(page, "Try again");
  await expect(stone(page, "h8")).toBeVisible();
});

test("with its storage refused, it says so and plays @site", async ({ page, context, server }) => {
  await context.route("**/library.worker.js", async (route) => {
    const response = await route.fetch();
    const refuse =
      'navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));';
    await route.fulfill({ response, body: refuse + (await response.text()) });
  });
  await page.goto(server.link);
  await expect(page.locator(".notice")).toContainText("lets narabe keep nothing");
  await play(page, "h8");
  await expect(page.locator(".stone")).toHaveCount(2);
});

test("with its storage full, it says so and plays on, and what was kept stays @site", async ({
  server,
  launchOptions,
}) => {
  const context = await chromium.launchPersistentContext(join(server.folder, "profile"), {
    ...launchOptions,
    locale: "en",
    serviceWorkers: "block",
  });
  const [page] = context.pages();
  await newGame(page, server, {});
  await play(page, "h8");
  const session = await context.newCDPSession(page);
  const origin = new URL(server.link).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.reload();
  await play(page, "i9 j10");
  await expect(page.locator(".notice")).toContainText("storage is full");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await page.reload();
  await expect(stone(page, "h8")).toBeVisible();
  await context.close();
});

test("a search stops when the position changes @site", async ({ page, server }) => {
  await open(page, server, "h8 h9 h6");
  await expect(page.locator(".lines li")).toHaveCount(3);
  const first = await page.locator(".lines .line > :first-child").first().innerText();
  await play(page, first);
  // An analysis runs for an hour, and the next waits for its Worker.
  await expect(page.locator(".lines .line > :first-child.black")).toHaveCount(3);
});
