// Prints the figures of docs/benchmarks.md, and asserts none: NARABE=../target/release/narabe npm run bench

import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { click, newGame, open, press, stone, test } from "./app";
import { NARABE, type Site } from "./servers";

test.skip(!process.env.BENCH, "a benchmark");

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(
    `${name}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms, of ${times.length}`,
  );
}

/** By the page's own clock: from an input event to the frame in which the selector first matches. */
async function timed(page: Page, selector: string, act: () => Promise<void>): Promise<number> {
  const timer = await page.evaluateHandle((selector) => {
    let start = 0;
    for (const name of ["pointerup", "keydown"])
      addEventListener(name, (event) => (start ||= event.timeStamp), { once: true, capture: true });
    const done = new Promise<number>((resolve) => {
      const check = () =>
        start && document.querySelector(selector)
          ? resolve(performance.now() - start)
          : requestAnimationFrame(check);
      check();
    });
    return { done };
  }, selector);
  await act();
  return timer.evaluate(({ done }) => done);
}

test("start @server", async ({ page, server }) => {
  const times = [];
  for (let round = 0; round < 9; round++) {
    await page.goto("about:blank");
    await server.kill();
    const start = performance.now();
    await server.start();
    await page.goto(server.link);
    await page.waitForFunction(() => document.querySelector(".board"));
    times.push(performance.now() - start);
  }
  report("from starting the program to a board", times);
});

test("moves", async ({ page, server }) => {
  const points = "h8 c3 m13 c13 m3 e6 k10 e10 k6 h4 h12 a8 o8 h1 h15".split(" ");
  const [stones, lines] = [[] as number[], [] as number[]];
  await open(page, server, "");
  for (const point of points) {
    await expect(page.locator(".lines li").first()).toBeVisible();
    await page.waitForTimeout(400);
    stones.push(await timed(page, `.stone[data-point=${point}]`, () => click(page, point)));
  }
  report("from a click to its stone, while the engine analyses", stones);
  await open(page, server, "b2");
  for (const point of points) {
    await page.waitForTimeout(400);
    lines.push(
      await timed(page, `main:has(.stone[data-point=${point}]) .lines li`, () =>
        click(page, point),
      ),
    );
  }
  report("from a click to the first analysis", lines);

  await page.goto(`${server.link}#/play`);
  await newGame(page, server, { Level: "8" });
  const inPlay = [];
  for (let round = 0; round < 9; round++) {
    inPlay.push(await timed(page, ".stone[data-point=h8]", () => click(page, "h8")));
    await press(page, "Undo");
    await expect(stone(page, "h8")).toBeHidden();
  }
  report("from a click to its stone, against level 8", inPlay);
});

/** A RenLib file with three moves in each position. */
function library(nodes: number): Buffer {
  const bytes = [...Buffer.from("\xffRenLib\xff\x03\x04", "latin1"), ...Array(10).fill(255), 0, 0];
  const add = (depth: number, budget: number) => {
    const width = Math.min(3, budget);
    for (let at = 0; at < width; at++) {
      const [below, place] = [Math.floor((budget + at) / width) - 1, (7 * (3 * depth + at)) % 225];
      bytes.push(
        16 * Math.floor(place / 15) + (place % 15) + 1,
        (at < width - 1 ? 0x80 : 0) | (below ? 0 : 0x40),
      );
      add(depth + 1, below);
    }
  };
  add(0, nodes);
  return Buffer.from(bytes);
}

test("a library", async ({ page, server }) => {
  await open(page, server, "");
  await press(page, "Files");
  const start = performance.now();
  await page.getByLabel("Open a file").setInputFiles({
    name: "large.lib",
    mimeType: "application/octet-stream",
    buffer: library(1_000_000),
  });
  await expect(page.locator(".move").first()).toBeVisible({ timeout: 80_000 });
  report("opening a million nodes", [performance.now() - start]);
  const times = [];
  for (const key of ["ArrowRight", "ArrowLeft", "ArrowRight"]) {
    for (let step = 1; step <= 12; step++) {
      const count = key === "ArrowRight" ? step : 12 - step;
      const exactly = `.board${count ? `:has(.stone:nth-child(${count}))` : ""}:not(:has(.stone:nth-child(${count + 1})))`;
      await page.waitForTimeout(150);
      times.push(await timed(page, exactly, () => page.keyboard.press(key)));
    }
  }
  report("a step in it, while the engine analyses", times);
});

test("a first visit at 10 Mbit/s @site", async ({ browser, server }) => {
  const times = [];
  const drawn = [];
  let bytes = 0;
  for (let round = 0; round < 9; round++) {
    const context = await browser.newContext({ locale: "ru" });
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const link = { offline: false, latency: 40, downloadThroughput: 1.25e6, uploadThroughput: -1 };
    await session.send("Network.emulateNetworkConditions", link);
    const { sent } = Object.assign(server as Site, { sent: [] });
    await page.goto(server.link, { waitUntil: "commit" });
    const first = await page.waitForFunction(
      () => document.querySelector(".grid") && performance.now(),
    );
    drawn.push(await first.jsonValue());
    const shown = await page.waitForFunction(
      () => document.querySelector(".board") && performance.now(),
    );
    times.push(await shown.jsonValue());
    await click(page, "h8");
    await expect(page.locator(".stone")).toHaveCount(2);
    bytes = sent.reduce((sum, [, size]) => sum + size, 0);
    await context.close();
  }
  report("from the request to a board", drawn);
  report("from the request to a board that takes a move", times);
  console.log(`sent until the engine has answered: ${bytes} bytes`);
});

/** Runs one analysis in a search Worker of the site, with a library that keeps nothing. */
async function analyseInWorker([argument]): Promise<{ nodes: number; seconds: number; lines }> {
  const script = document.querySelector("script").src;
  const { body } = await fetch(new URL("search.module", script));
  const bytes = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  globalThis.module ??= await WebAssembly.compile(bytes);
  const worker = new Worker(new URL("search.worker.js", script), { type: "module" });
  worker.postMessage({ start: { module: globalThis.module, memory: 256 } });
  worker.postMessage({
    call: "analyse",
    with: JSON.stringify(argument),
    token: URL.createObjectURL(new Blob()),
  });
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.errand) worker.postMessage({ errand: data.errand, answer: '{"reply":null}' });
      if (data.answer) resolve(JSON.parse(data.answer).reply);
    };
  }).finally(() => worker.terminate());
}

test("the search, beside the native program @site", async ({ page, server }) => {
  test.slow();
  await page.goto(`${server.link}#/learn/game`);
  const nodes = 2_000_000;
  const seconds = { browser: 0, native: 0 };
  for (const rules of ["standard", "freestyle", "renju"]) {
    for (const moves of ["h8 i9 f6 g9 k7", "c3 d5 f4 e2 g7 h5"]) {
      const position = { terms: { rules, size: "15", opening: "none" }, start: "", moves };
      const own = await page.evaluate(analyseInWorker, [
        { position, lines: 1, only: [], distinct: false, nodes },
      ]);
      const flags = [
        moves,
        `--rules=${rules}`,
        "--size=15",
        `--nodes=${nodes}`,
        "--threads=1",
        "--simd=avx2",
        "--json",
      ];
      const native = JSON.parse(execFileSync(NARABE, ["analyze", ...flags]).toString());
      expect([own.nodes, own.lines[0].moves.map(({ point }) => point)]).toEqual([
        native.nodes,
        native.pv,
      ]);
      seconds.browser += own.seconds;
      seconds.native += native.seconds;
    }
  }
  console.log(
    seconds,
    `${Math.round((100 * seconds.native) / seconds.browser)}% of the native speed`,
  );
});
