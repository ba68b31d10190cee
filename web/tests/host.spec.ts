import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Page, type WebSocketRoute } from "@playwright/test";
import {
  test as appTest,
  button,
  click,
  clickOn,
  downloaded,
  play,
  press,
  stone,
  stones,
  watch,
} from "./app";
import { checkFit, inspect, SIZES } from "./inspect";
import { Server, SITE } from "./servers";

class Host extends Server {
  protected command(): string[] {
    return ["host", "--data", join(this.folder, "data"), "--site", SITE];
  }
}

/** Each visitor has a browser of their own, with nothing stored. */
const test = base.extend<{ host: Host; visitor: (link: string) => Promise<Page> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads it
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    await host.end();
  },
  visitor: async ({ browser, host: _ }, use) => {
    const all = [];
    await use(async (link) => {
      const context = await browser.newContext();
      all.push({ context, errors: await watch(context) });
      const page = await context.newPage();
      await page.goto(link);
      return page;
    });
    for (const { context } of all) await context.close();
    expect(all.flatMap(({ errors }) => errors)).toEqual([]);
  },
});

const due = (page: Page) => page.locator(".due");

async function enter(page: Page, name: string, button: string): Promise<void> {
  await page.getByLabel("Your name").fill(name);
  await press(page, button);
}

/** The one who begins, and the other. */
async function seated(host: Host, visitor, terms = ""): Promise<[Page, Page]> {
  const one = await visitor(`${host.link}#/new?${terms}`);
  await one.getByLabel("Who begins").selectOption("0");
  await enter(one, "one", "Get a link");
  const two = await visitor(await one.getByLabel("Link", { exact: true }).inputValue());
  await enter(two, "<i>two</i>", "Accept");
  for (const page of [one, two]) await expect(page.locator(".presence.connected")).toHaveCount(2);
  return [one, two];
}

/** Each plays the next point, once the other's is on their board. */
async function alternate(players: Page[], points: string): Promise<void> {
  for (const [index, point] of points.split(" ").entries()) {
    await play(players[index % players.length], point);
    await expect(stone(players[(index + 1) % players.length], point)).toBeVisible();
  }
}

test("a whole game with a watcher, take-backs, its record, a rematch and a review @server", async ({
  host,
  visitor,
}) => {
  const [one, two] = await seated(host, visitor, "clock=300%2B3");
  const link = one.url();
  const watcher = await visitor(link);
  await expect(watcher.locator(".name")).toHaveText(["one", "<i>two</i>"]);
  await expect(one.getByText("Watching: 1")).toBeVisible();
  await click(watcher, "a15");
  await click(two, "a15");
  await alternate([one, two], "h8 a1 o15");
  await press(one, "Ask to take back");
  await inspect(two, "host-take-back");
  await press(two, "Decline");
  await expect(one.locator(".notice")).toContainText("declined");
  await press(one, "Ask to take back");
  await press(two, "Accept");
  await expect(stone(one, "o15")).toBeHidden();
  await alternate([one, two], "i8 a2 j8 a3 k8 a4 l8");
  for (const [page, text] of [
    [one, "You won"],
    [two, "You lost"],
    [watcher, "one won"],
  ] as const)
    await expect(page.locator(".outcome")).toHaveText(text);
  expect(await stones(watcher)).toHaveLength(9);
  expect(readFileSync(await downloaded(watcher, "Download as SGF"), "utf8")).toMatch(
    /PB\[one\].*;B\[hh\]/s,
  );

  await press(two, "Rematch");
  await press(one, "Accept");
  await expect(two.getByText("Score: 0–1")).toBeVisible();
  await play(two, "g7");
  await expect(stone(watcher, "g7")).toBeVisible();

  await watcher.goto(link);
  await expect(watcher.locator(".outcome")).toBeVisible();
  await press(watcher, "Previous move");
  await expect(watcher.locator(".stone")).toHaveCount(8);
  await clickOn(watcher.getByRole("link", { name: "Review the game" }));
  await expect(watcher.locator(".graph")).toBeVisible({ timeout: 60_000 });
});

test("Swap2 and Taraguchi-10 @server", async ({ host, visitor }) => {
  const [one, two] = await seated(host, visitor, "opening=swap2");
  await play(one, "h8 h9 i9");
  await press(two, "Add 2 stones");
  await expect(due(two)).toHaveText("Place a white stone");
  await play(two, "a1 c1");
  await press(one, "Take White");
  await expect(two.locator(".steps")).toHaveText([/two<\/i>:adds/, "one:takes White"]);
  await alternate([one, two], "g7 g8");

  const [black, white] = await seated(host, visitor, "rules=renju&opening=taraguchi-10");
  for (const [mover, chooser, point, choice] of [
    [black, white, "h8", "Take White"],
    [white, black, "h9", "Take Black"],
    [black, white, "i9", "Take White"],
    [white, black, "g7", "Offer 10 5th moves"],
  ] as const) {
    await expect(due(mover)).not.toContainText("Choose");
    await play(mover, point);
    await press(chooser, choice);
  }
  for (let row = 1; row <= 10; row++) {
    await click(black, `a${row}`);
    await expect(black.locator(".offer")).toHaveCount(row);
  }
  await expect(due(white)).toContainText("Click the offer");
  await play(white, "a3");
  await expect(due(black)).toHaveText("White to move");
});

test("a flag falls while nobody looks @server", async ({ host, visitor }) => {
  const [one, two] = await seated(host, visitor, "clock=1%2B0");
  const link = one.url();
  await two.goto("about:blank");
  await expect(one.locator(".presence.connected")).toHaveCount(1);
  await play(one, "h8");
  await one.goto("about:blank");
  await one.waitForTimeout(1500);
  await two.goto(link);
  await expect(two.locator(".ended")).toHaveText(/You lost\s*Black wins on time/);
});

test("a reload, a dropped connection, another device and a killed server @server", async ({
  host,
  visitor,
}) => {
  const [one, two] = await seated(host, visitor, "clock=60%2B0");
  // The move reaches the host, but the connection dies before its answer.
  let drops = 0;
  await one.routeWebSocket(/socket/, (socket: WebSocketRoute) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      server.send(message);
      if (`${message}`.includes('"action":"h8"') && drops++ === 0) void socket.close();
    });
  });
  await one.reload();
  await expect(button(one, "Abort")).toBeVisible();
  await alternate([one, two], "h8 i9");
  expect(drops).toBe(2);
  await expect(one.locator(".notice")).toHaveCount(0);

  await press(two, "Share");
  await press(two, "Move to another device");
  const move = await two.getByLabel("Link", { exact: true }).inputValue();
  await one.goto(move);
  await expect(one.getByText("already holds a place")).toBeVisible();
  await one.goBack();
  const phone = await visitor(move);
  await press(phone, "Play on this device");
  await expect(two.getByText("You are watching.")).toBeVisible();
  await alternate([one, phone], "j10");

  const seconds = async () => Number((await phone.locator(".clock").first().innerText()).slice(2));
  await expect.poll(seconds).toBeGreaterThan(0);
  await host.kill();
  const before = await seconds();
  await expect(phone.locator(".notice")).toContainText("connection is lost");
  await phone.waitForTimeout(5000);
  await host.start();
  await expect(phone.locator(".notice")).toBeHidden();
  await expect.poll(seconds, { timeout: 3000 }).toBeGreaterThan(before - 4);
  await alternate([phone, one], "k11 l12");
  await expect.poll(() => stones(two)).toEqual(["h8", "i9", "j10", "k11", "l12"]);
});

test("a round robin of three @server", async ({ host, visitor }) => {
  const organiser = await visitor(`${host.link}#/club`);
  await organiser.getByLabel("The tournament's name").fill("Tuesday");
  await press(organiser, "Create the tournament");
  const link = await organiser.getByLabel("Link", { exact: true }).inputValue();
  const players = new Map<string, Page>();
  for (const name of ["one", "three", "two"]) {
    players.set(name, await visitor(link));
    await enter(players.get(name), name, "Join");
  }
  await expect(organiser.locator("tbody tr")).toHaveCount(3);
  await inspect(organiser, "club-joining");
  for (const round of [1, 2, 3]) {
    await press(organiser, `Start round ${round}`);
    await expect(organiser.locator(".pairing")).toHaveCount(round);
    const names = (await organiser.locator(".pairing a").first().innerText()).split(" – ");
    // The later in the alphabet loses.
    const loser = players.get(names.toSorted()[1]);
    // The page goes to the new game, even from the last one.
    await expect(loser.getByText(`Tuesday, round ${round}`)).toBeVisible();
    await press(loser, "Resign");
    await press(loser, "Really resign");
    await expect(loser.locator(".outcome")).toHaveText("You lost");
  }
  await clickOn(players.get("two").getByRole("link", { name: "Back to the tournament" }));
  for (const page of [organiser, players.get("two")])
    await expect(page.locator("tbody tr")).toHaveText([/^1one 2/, /^2three 1/, /^3two 0/]);
  await expect(organiser.getByText("All rounds are played.")).toBeVisible();
});

for (const locale of ["ru", "es", "vi", "ja", "ko", "zh", "en"]) {
  test(`a host's pages fit every screen in ${locale} @server @slow`, async ({
    host,
    browser,
    visitor,
  }) => {
    const context = await browser.newContext({ locale, hasTouch: true });
    await watch(context);
    const page = await context.newPage();
    const look = async (name: string) => {
      for (const size of SIZES) {
        await page.setViewportSize(size);
        await checkFit(page, `host-${name}-${size.width}-${locale}`);
      }
    };
    await page.goto(`${host.link}#/new?clock=600%2B5`);
    await page.locator("input[type=text]").fill("The one who made it");
    await look("new");
    await clickOn(page.locator(".primary"));
    await expect(page.locator(".qr")).toBeVisible();
    await look("waiting");
    const other = await visitor(page.url());
    await other.setViewportSize(SIZES[0]);
    await other.getByLabel("Your name").fill("The guest");
    await inspect(other, "host-invited");
    await press(other, "Accept");
    await expect(other.locator(".active")).toBeVisible();
    await play(
      (await other.locator(".active .name").innerText()) === "The guest" ? other : page,
      "h8",
    );
    await press(other, "Offer a draw");
    await expect(page.locator(".asks")).toBeVisible();
    await look("offer");
    await page.setViewportSize(SIZES[0]);
    await expect(page.locator(".asks .primary")).toBeInViewport({ ratio: 1 });
    await clickOn(page.locator(".asks .primary"));
    await expect(page.locator(".ended")).toBeVisible();
    await look("end");
    await page.goto(`${host.link}#/club`);
    await page.locator("input[type=text]").fill("Tuesday");
    await clickOn(page.locator(".primary"));
    await expect(page.locator(".qr")).toBeVisible();
    await clickOn(page.locator(".inline .primary"));
    await expect(page.locator("table")).toBeVisible();
    await look("club");
    await context.close();
  });
}

appTest(
  "the app invites a friend, on the terms that were chosen @server",
  async ({ page, server }) => {
    await server.kill();
    await server.start("--invite-host", "127.0.0.1");
    await page.goto(server.link);
    await press(page, "New game");
    await press(page, "Against a friend");
    await page.getByLabel("Rules", { exact: true }).selectOption("caro");
    await press(page, "Invite a friend");
    await enter(page, "one", "Get a link");
    await expect(page.locator(".aside")).toContainText("Caro");
    expect(new URL(page.url()).port).not.toBe(new URL(server.link).port);
  },
);
