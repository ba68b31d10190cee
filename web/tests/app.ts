// Each test has a real server with a library of its own, and fails on any error in the console.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export const NARABE =
  process.env.NARABE ?? fileURLToPath(new URL("../../target/debug/narabe", import.meta.url));

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "narabe-"));
  link = "";
  process: ChildProcess | undefined;

  async start(...flags: string[]): Promise<void> {
    const port = this.link ? new URL(this.link).port : "0";
    const all = ["serve", "--no-open", "--port", port, "--db", join(this.folder, "db"), ...flags];
    const child = spawn(NARABE, all, { stdio: ["ignore", "pipe", "ignore"] });
    this.process = child;
    this.link = String(await once(child.stdout, "data")).trim();
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }
}

export const test = base.extend<{ server: Server }>({
  server: async ({ context }, use) => {
    const [server, errors] = [new Server(), [] as string[]];
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("console", (message) => {
      // The browser itself reports each try to reach a server that a test has killed.
      const isRetry = message.text().includes("ERR_CONNECTION_REFUSED");
      if (message.type() === "error" && !isRetry) errors.push(message.text());
    });
    await server.start();
    await use(server);
    await context.close();
    await server.kill();
    rmSync(server.folder, { recursive: true });
    expect(errors).toEqual([]);
  },
});

/** For a test that needs no live analysis, which would keep a core busy. */
export async function startWithoutEngine(page: Page): Promise<void> {
  await page.context().addInitScript(() => {
    const settings = JSON.stringify({ version: 1, value: { isEngineOn: false } });
    if (location.protocol === "http:" && !localStorage.getItem("narabe.settings"))
      localStorage.setItem("narabe.settings", settings);
  });
}

export async function locate(page: Page, point: string): Promise<{ x: number; y: number }> {
  await page.locator(".board").scrollIntoViewIfNeeded();
  return page.locator(".board > svg").evaluate((svg: SVGSVGElement, point) => {
    const height = Number(svg.dataset.size?.split("x")[1]);
    const own = new DOMPoint(point.charCodeAt(0) - 96.5, height - Number(point.slice(1)) + 0.5);
    const { x, y } = own.matrixTransform(svg.getScreenCTM() ?? undefined);
    return { x, y };
  }, point);
}

export async function click(page: Page, point: string): Promise<void> {
  const { x, y } = await locate(page, point);
  await page.mouse.click(x, y);
}

export function stone(page: Page, point: string) {
  return page.locator(`.stone[data-point=${point}]`);
}

export async function play(page: Page, points: string): Promise<void> {
  for (const point of points.split(" ")) {
    await click(page, point);
    await expect(stone(page, point)).toBeVisible();
  }
}

export function stones(page: Page): Promise<string[]> {
  return page
    .locator(".stone")
    .evaluateAll((all) => all.map((stone) => stone.getAttribute("data-point") ?? ""));
}

/** Plays the first of these points that is empty. */
export async function playAny(page: Page, points: string): Promise<void> {
  const taken = await stones(page);
  await play(page, points.split(" ").find((point) => !taken.includes(point)) ?? "");
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function newGame(
  page: Page,
  server: Server,
  choices: Record<string, string>,
): Promise<void> {
  if (!page.url().startsWith("http")) await page.goto(server.link);
  await press(page, "New game");
  await press(page, "Level" in choices ? "Against narabe" : "Against a friend");
  for (const [label, value] of Object.entries(choices))
    await page.getByLabel(label, { exact: true }).selectOption(value);
  const before = page.url();
  await press(page, "Start");
  await expect(page).not.toHaveURL(before);
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.locator(".board")).toBeVisible();
}

export async function open(
  page: Page,
  server: Server,
  moves: string,
  rules = "standard",
): Promise<void> {
  await page.goto(`${server.link}#/open?${new URLSearchParams({ rules, moves })}`);
  await expect(page.locator(".study .stone")).toHaveCount(moves.split(" ").filter(Boolean).length);
}

/** Holds the page to axe-core and to its window's width. With `SHOTS`, it saves a picture in that folder. */
export async function inspect(page: Page, name: string): Promise<void> {
  if (process.env.SHOTS)
    await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`), fullPage: true });
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.map(
        ({ id, nodes }) => `${name}: ${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`,
      ),
    )
    .toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), name)
    .toBeLessThanOrEqual(0);
}
