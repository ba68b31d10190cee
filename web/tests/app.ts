// Each test has a server and a library of its own, and fails on any error in the console.

import {
  type BrowserContext,
  test as base,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import { Server, Site } from "./servers";

/** Gives the errors of a browser's pages as they come, and has each page note its last click. */
export async function watch(context: BrowserContext): Promise<string[]> {
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(String(error.error())));
  context.on("console", (message) => {
    // The browser itself reports each try to reach a server that a test has killed, and each
    // revoked address, by which a search is stopped.
    const isMeant =
      /ERR_CONNECTION_REFUSED/.test(message.text()) || message.location().url.startsWith("blob:");
    if (message.type() === "error" && !isMeant) errors.push(message.text());
  });
  await context.addInitScript(() => {
    const note = ({ timeStamp, clientX, clientY, target }) => {
      if (target.closest("button, a, .button"))
        globalThis.lastClick = [timeStamp, clientX, clientY];
    };
    addEventListener("click", note, true);
  });
  return errors;
}

export const test = base.extend<{ server: Server }>({
  server: async ({ context }, use, { project }) => {
    const server = project.name === "site" ? new Site() : new Server();
    const errors = await watch(context);
    await server.start();
    await use(server);
    await context.close();
    await server.end();
    expect(errors).toEqual([]);
  },
});

/** Waits until a click here could not be taken for the second half of a double one. */
export function pause(page: Page, at: { x: number; y: number }): Promise<void> {
  return page.evaluate(async ({ x, y }) => {
    const [time, lastX, lastY] = globalThis.lastClick ?? [0, Infinity, 0];
    if (Math.hypot(x - lastX, y - lastY) < 50)
      await new Promise((resolve) => setTimeout(resolve, time + 620 - performance.now()));
  }, at);
}

export async function centre(locator: Locator): Promise<{ x: number; y: number }> {
  return locator.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

export async function clickOn(locator: Locator): Promise<void> {
  const at = await centre(locator);
  await pause(locator.page(), at);
  await locator.click();
}

/** For a test that needs no live analysis, which would keep a core busy. */
export async function startWithoutEngine(page: Page): Promise<void> {
  await page.context().addInitScript(() => {
    const settings = JSON.stringify({ version: 1, value: { isEngineOn: false } });
    if (location.protocol === "http:" && !localStorage.getItem("narabe.settings"))
      localStorage.setItem("narabe.settings", settings);
  });
}

export async function locate(page: Page, point: string): Promise<{ x: number; y: number }> {
  return page.locator(".board > svg").evaluate((svg: SVGSVGElement, point) => {
    const height = Number(svg.dataset.size?.split("x")[1]);
    const own = new DOMPoint(point.charCodeAt(0) - 96.5, height - Number(point.slice(1)) + 0.5);
    const { x, y } = own.matrixTransform(svg.getScreenCTM() ?? undefined);
    return { x, y };
  }, point);
}

export async function click(page: Page, point: string): Promise<void> {
  const { x, y } = await locate(page, point);
  await pause(page, { x, y });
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

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function file(name: string, text: string) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

/** The path of the file that a button gives. */
export async function downloaded(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
}

export async function chooseFromMenu(page: Page, name: string): Promise<void> {
  await press(page, "Actions for this move");
  await press(page, name);
}

export function press(page: Page, name: string): Promise<void> {
  return clickOn(button(page, name));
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
  await expect(page.locator(".study")).toBeVisible();
  await expect(page.locator(".study .stone")).toHaveCount(moves.split(" ").filter(Boolean).length);
}
