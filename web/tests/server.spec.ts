import { copyFileSync, readdirSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { newGame, open, play, press, startWithoutEngine, stone, stones, test } from "./app";
import { Server } from "./servers";

test("a reload or a killed server loses nothing, and tabs keep apart @server", async ({
  page,
  context,
  server,
}) => {
  await startWithoutEngine(page);
  await newGame(page, server, { Clock: "5+3" });
  await play(page, "h8 i9");
  const other = await context.newPage();
  await open(other, server, "a1");
  await play(other, "b2");
  await play(page, "j10");
  await server.kill();
  await expect(page.locator(".notice")).toContainText("not running");
  await server.start();
  await expect(page.locator(".notice")).toBeHidden();
  await play(page, "k11");
  for (const [tab, wanted] of [
    [page, ["h8", "i9", "j10", "k11"]],
    [other, ["a1", "b2"]],
  ] as const) {
    await tab.reload();
    await expect(stone(tab, wanted[1])).toBeVisible();
    expect(await stones(tab)).toEqual(wanted);
  }
});

test("a library of version 1 opens whole @server", async ({ page, server }) => {
  await server.kill();
  copyFileSync(
    new URL("../../crates/cli/tests/stored/library-1.db", import.meta.url),
    join(server.folder, "db"),
  );
  await server.start();
  await page.goto(`${server.link}#/play/2`);
  await expect(stone(page, "i9")).toBeVisible();
  await play(page, "j10");
  await page.goto(`${server.link}#/study/3/8`);
  await expect(page.locator(".move.missed-win")).toContainText("a1");
  await page.goto(`${server.link}#/study/4/20`);
  await expect(page.locator(".comment")).toHaveText("Too late. 太晚了");
  await expect(page.locator(".mark")).toHaveCount(1);
  await press(page, "Prove");
  await expect(page.getByRole("link", { name: "Walk the proof" })).toBeVisible();
});

test("a closed tab stops its search @server", async ({ context, server }) => {
  test.skip(process.platform !== "linux", "it counts the server's threads in /proc");
  const threads = () => readdirSync(`/proc/${server.process?.pid}/task`).length;
  const [idle, tab] = [threads(), await context.newPage()];
  await open(tab, server, "h8 h9 h6");
  await expect(tab.locator(".lines li").first()).toBeVisible();
  expect(threads()).toBeGreaterThan(idle);
  await tab.close();
  await expect.poll(threads).toBe(idle);
});

function status(link: string, headers: Record<string, string> = {}): Promise<number | undefined> {
  return new Promise((resolve) => {
    const request = get(link, { headers, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    );
    request.on("upgrade", (response, socket) => resolve(socket.destroy() && response.statusCode));
  });
}

test("another site cannot drive it, and a port in use gives the next @server", async ({
  server,
}) => {
  const { host, port, origin } = new URL(server.link);
  const upgrade = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
  };
  expect(host).toMatch(/^127\.0\.0\.1:/);
  expect(await status(server.link, { Host: `localhost:${port}` })).toBe(200);
  expect(await status(server.link, { Host: `localhost.example.com:${port}` })).toBe(403);
  expect(await status(`${server.link}socket`, { ...upgrade, Origin: origin })).toBe(101);
  for (const Origin of ["http://example.com", "http://127.0.0.1:1", "null"]) {
    expect(await status(`${server.link}socket`, { ...upgrade, Origin })).toBe(403);
  }
  const second = Object.assign(new Server(), { link: server.link, folder: server.folder });
  await second.start();
  await second.kill();
  expect(Number(new URL(second.link).port)).toBeGreaterThan(Number(port));
});

test("beyond loopback it wants its token @server", async ({ page, server }) => {
  await server.kill();
  await server.start("--host", "0.0.0.0");
  const { origin, search } = new URL(server.link);
  expect(search).toMatch(/^\?token=.{24}$/);
  for (const path of ["/", "/app.js", "/socket", "/?token=", "/?token=wrong"])
    expect(await status(origin + path)).toBe(403);
  await page.goto(server.link);
  await play(page, "h8");
  expect(page.url()).not.toContain("token");
});

/** Sends the calls at once on one socket, and gives the first so many last messages. */
function ask(page: Page, calls: unknown[], count = calls.length): Promise<Record<string, never>[]> {
  return page.evaluate(
    ([calls, count]) =>
      new Promise((resolve) => {
        const [socket, answers] = [new WebSocket(`ws://${location.host}/socket`), [] as never[]];
        socket.onopen = () =>
          calls.map((call, at) =>
            socket.send(
              typeof call === "string" ? call : JSON.stringify({ id: at + 1, ...(call as object) }),
            ),
          );
        socket.onmessage = ({ data }) => {
          if (!data.includes('"update"') && answers.push(JSON.parse(data) as never) === count)
            resolve(answers);
          if (answers.length === count) socket.close();
        };
      }),
    [calls, count] as const,
  );
}

test("bad messages and too many searches are refused, and a flag falls @server", async ({
  page,
  server,
}) => {
  await page.goto(`${server.link}#/learn/game`);
  const terms = { rules: "standard", size: "", opening: "none" };
  const position = { terms, start: "", moves: "h8 h9 h6" };
  const bad = [
    "{",
    "[".repeat(100_000),
    { call: "nothing" },
    { call: "look", with: { position: { ...position, moves: "h8 h8" } } },
    { call: "study", with: { source: { from: "study", id: 99 }, node: -1, version: 0 } },
    { call: "upload", with: { name: "/etc/passwd", base64: "", open: true } },
    { call: "newGame", with: { terms, level: 9, engine_begins: false, names: ["", ""] } },
  ];
  for (const answer of await ask(page, bad))
    expect(answer).toMatchObject({ problem: { code: expect.stringMatching(/bad-input|missing/) } });
  const searches = Array(9).fill({
    call: "analyse",
    with: { position, lines: 1, only: [], distinct: false },
  });
  expect(await ask(page, searches, 1)).toMatchObject([{ problem: { code: "busy" } }]);

  await ask(page, [
    {
      call: "newGame",
      with: {
        terms,
        level: null,
        engine_begins: false,
        clock: { seconds: 1, increment: 0 },
        names: ["", ""],
      },
    },
  ]);
  await page.goto(`${server.link}#/play/1`);
  await play(page, "h8");
  await expect(page.locator(".due")).toHaveText("Black wins on time");
});

test("what is typed while the server is down is saved later, even if the tab is closed @server", async ({
  page,
  context,
  server,
}) => {
  await startWithoutEngine(page);
  await open(page, server, "h8");
  await press(page, "Notes");
  await server.kill();
  await expect(page.locator(".notice")).toContainText("not running");
  await page.getByRole("textbox", { name: "Comment" }).pressSequentially("Offline.");
  await press(page, "Files");
  await server.start();
  await expect(page.locator(".comment")).toHaveText("Offline.");

  await press(page, "Notes");
  await server.kill();
  await page.getByRole("textbox", { name: "Comment" }).fill("Offline again.");
  await expect(page.locator(".notice")).toContainText("not running");
  const address = page.url();
  await page.close();
  await server.start();
  const next = await context.newPage();
  await next.goto(address);
  await expect(next.locator(".comment")).toHaveText("Offline again.");
});
