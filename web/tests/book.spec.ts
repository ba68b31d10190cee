// The opening book, the laboratory, the repertoire and other engines.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { clickOn, downloaded, newGame, open, play, press, startWithoutEngine, test } from "./app";
import { inspect } from "./inspect";
import { NARABE } from "./servers";

async function added(page: Page): Promise<number> {
  return Number((await page.locator(".growth p").innerText()).replace(/\D/g, ""));
}

test("a book grows on while its tab is closed, and travels as a .db", async ({
  page,
  server,
  context,
}) => {
  await startWithoutEngine(page);
  await open(page, server, "c3 d4 e3", "freestyle");
  await press(page, "Book");
  await expect(page.locator(".book-value")).toContainText("no value");
  await page.getByLabel("Nodes a position").selectOption("10000");
  await press(page, "Grow the book from here");
  // Pointing at a move of the list would show that alone.
  await page.mouse.move(0, 0);
  await expect(page.locator(".spot.kept").first()).toBeVisible();
  const before = await added(page);
  await page.close();

  const later = await context.newPage();
  await open(later, server, "c3 d4 e3", "freestyle");
  await press(later, "Book");
  await expect(later.locator(".growth.running")).toBeVisible();
  await expect.poll(() => added(later)).toBeGreaterThan(before);
  await press(later, "Stop");
  await expect(later.locator(".growth")).toBeHidden();
  await inspect(later, "book");
  const [best] = await later.locator(".book-move b").allInnerTexts();
  const exported = join(server.folder, "exported.db");
  writeFileSync(exported, readFileSync(await downloaded(later, "Export the book")));
  const narabe = (...words: string[]) =>
    execFileSync(NARABE, ["book", ...words, "--db", join(server.folder, "other")], {
      encoding: "utf8",
    });
  narabe("import", exported);
  expect(narabe("show", "c3 d4 e3", "--rules", "freestyle")).toContain(best);

  narabe("grow", "m13 l12 k13", "--rules", "renju", "--nodes", "2000", "--positions", "5");
  const brought = join(server.folder, "brought.db");
  narabe("export", "-o", brought);
  await open(later, server, "m13 l12 k13", "renju");
  await expect(later.locator(".book-value")).toContainText("no value");
  await later.getByLabel("Import a book").setInputFiles(brought);
  await expect(later.locator(".notice")).toContainText("Positions imported");
  await expect(later.locator(".book-move").first()).toBeVisible();
  writeFileSync(brought, readFileSync(brought).subarray(0, 40));
  await later.getByLabel("Import a book").setInputFiles(brought);
  await expect(later.locator(".notice")).toContainText("brought.db: ");
});

test("a new user's explorer has openings, a line is drilled, and a review tells where it was left @slow", async ({
  page,
  server,
}) => {
  await startWithoutEngine(page);
  await open(page, server, "h8 h9", "renju");
  await expect(page.locator(".book-move")).toHaveCount(13);
  await open(page, server, "h8 i9 j10 j8 g9");
  await press(page, "My lines");
  await press(page, "Mark as mine: White");
  await expect(page.locator(".own-lines li")).toHaveCount(1);
  await inspect(page, "repertoire");
  await press(page, "Drill my lines (due: 1)");
  await expect(page.locator(".drill")).toBeVisible();
  await play(page, "i9");
  await expect(page.locator(".stone")).toHaveCount(3);
  await press(page, "Solution");
  await expect(page.getByRole("status").filter({ hasText: "Your line has" })).toContainText("j8");
  await inspect(page, "drill");
  await play(page, "j8");
  await expect(page.locator(".prompt.solved")).toContainText("come back soon");

  await open(page, server, "h8 i9 j10 a1");
  await press(page, "Review");
  await press(page, "Review the game");
  await expect(page.locator(".departure")).toContainText("you left them with 4. a1", {
    timeout: 60_000,
  });
});

test("the laboratory finds even openings and ranks 5ths @slow", async ({ page, server }) => {
  await startWithoutEngine(page);
  await open(page, server, "h8 h9 j10", "renju");
  await press(page, "Lab");
  for (const [tool, words] of [
    ["even", "Black's win rate"],
    ["fifths", "Taraguchi-10"],
  ]) {
    await page.getByLabel("Find").selectOption(tool);
    await press(page, "Search");
    await expect(page.locator(".finding").first()).toContainText(words, { timeout: 60_000 });
    await press(page, "Stop");
    await inspect(page, `laboratory-${tool}`);
  }
  await clickOn(page.locator(".finding").first());
  await expect(page.locator(".stone")).toHaveCount(4);
});

test("a second engine analyses and plays, and one that crashes gives a message @server", async ({
  page,
  server,
}) => {
  await server.kill();
  await server.start(
    "--engine",
    `name=twin "${join(dirname(NARABE), "pbrain-narabe")}"`,
    "--engine",
    `name=broken "${NARABE}" --version`,
  );
  await open(page, server, "h8 a1 i8 a3 j8 a5");
  await page.getByLabel("Second engine").selectOption("twin");
  await expect(page.locator(".opinion .rate")).toHaveText("W3");
  await inspect(page, "second-engine");
  await page.getByLabel("Second engine").selectOption("broken");
  await expect(page.getByRole("alert").filter({ hasText: "The other engine" })).toBeVisible();
  await page.goto(server.link);
  await newGame(page, server, { Level: "3", Engine: "twin" });
  await play(page, "h8");
  await expect(page.locator(".stone")).toHaveCount(2);
  await expect(page.locator(".players")).toContainText("twin");
});
