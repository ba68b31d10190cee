import { expect, type Page } from "@playwright/test";
import { click, inspect, newGame, play, playAny, press, stone, stones, test } from "./app";

const due = (page: Page) => page.locator(".due");
const isMyTurn = (page: Page) => expect(page.locator(".player.active")).toContainText("You");

test("a whole game against the engine, by hints, with undo, review and rematch", async ({
  page,
  server,
}) => {
  await newGame(page, server, { Level: "1", Clock: "10+5" });
  await play(page, "h8");
  await expect(page.locator(".stone")).toHaveCount(2);
  await press(page, "Undo");
  await expect(page.locator(".stone")).toHaveCount(0);
  while (!(await page.locator(".ended").isVisible())) {
    await press(page, "Hint");
    await play(page, (await page.locator("p.hint").innerText()).replace("Hint: ", ""));
    await expect(page.locator(".ended, .player.active:has-text('You')")).toBeVisible();
  }
  await expect(due(page)).toHaveText("Black wins");
  expect(await page.locator(".stone .row").count()).toBeGreaterThanOrEqual(5);
  await inspect(page, "play");
  await press(page, "Review the game");
  await expect(page.locator(".graph")).toBeVisible();
  await page.goBack();
  await press(page, "Rematch");
  await expect(page.locator(".stone")).toHaveCount(1);
  await press(page, "Resign");
  await press(page, "Really resign");
  await expect(due(page)).toHaveText("Black wins by resignation");
  await press(page, "Undo");
  await expect(page.getByRole("button", { name: "Resign", exact: true })).toBeVisible();
});

test("Swap2 from both seats", async ({ page, server }) => {
  await newGame(page, server, { Level: "4", Opening: "swap2" });
  await expect(due(page)).toHaveText("Place a black stone");
  await play(page, "h8 h9 i9");
  await expect(page.locator(".move.step").first()).toHaveText(/takes|adds/);
  await isMyTurn(page);

  await newGame(page, server, { Level: "4", Opening: "swap2", "Who begins": "engine" });
  await expect(due(page)).toContainText("Choose your colour");
  await inspect(page, "swap2");
  await press(page, "Add 2 stones");
  await expect(due(page)).toHaveText("Place a white stone");
  await playAny(page, "a1 c1 e1 g1");
  await playAny(page, "o15 m15 k15 i15");
  await expect(page.locator(".move.step").nth(1)).toHaveText(/takes/);
  await isMyTurn(page);
  await expect(due(page)).toContainText("to move");
});

for (const begins of ["you", "engine"]) {
  test(`Taraguchi-10, which ${begins} begins`, async ({ page, server }) => {
    await newGame(page, server, {
      Level: "3",
      Rules: "renju",
      Opening: "taraguchi-10",
      "Who begins": begins,
    });
    for (let offered = 0; ; ) {
      await isMyTurn(page);
      const [text, steps] = [await due(page).innerText(), await page.locator(".move").count()];
      if ((await stones(page)).length >= 6) break;
      if (text.includes("Choose")) {
        const offers = page.getByRole("button", { name: "Offer 10 5th moves" });
        if (await offers.isVisible()) {
          await offers.click();
          await click(page, `a${++offered}`);
        } else await press(page, "Take Black");
      } else if (text.includes("Offer"))
        await click(page, offered++ < 7 ? `a${offered}` : `b${offered - 6}`);
      else if (text.includes("Click the offer"))
        await click(page, (await page.locator(".offer").first().getAttribute("data-point")) ?? "");
      else await playAny(page, "h8 h9 i9 g7 i7 g8 i8");
      await expect(page.locator(".move")).not.toHaveCount(steps);
    }
    await expect(due(page)).toContainText("to move");
  });
}

test("two friends offer ten 5ths, of which no two may mirror each other", async ({
  page,
  server,
}) => {
  await newGame(page, server, { Rules: "renju", Opening: "taraguchi-10" });
  await click(page, "a1");
  await expect(page.locator(".notice")).toContainText("shaded");
  for (const point of ["h8", "h9", "h10"]) {
    await play(page, point);
    await press(page, point === "h8" ? "Take White" : "Take Black");
  }
  await play(page, "h7");
  await press(page, "Offer 10 5th moves");
  for (const [index, point] of "g8 g9 g7 g10 f8 f9 f7 f10 e8 e9".split(" ").entries()) {
    await click(page, point);
    await expect(page.locator(".offer")).toHaveCount(index + 1);
    if (index > 0) continue;
    await click(page, "i8");
    await expect(page.locator(".notice")).toContainText("mirror");
  }
  await inspect(page, "offers");
  await play(page, "f9");
  await expect(page.locator(".offer")).toHaveCount(0);
});

test("a Pente capture, a Connect6 turn, a falling stone and a renju foul", async ({
  page,
  server,
}) => {
  await newGame(page, server, { Rules: "pente" });
  await play(page, "j10 k10 a1 l10 m10");
  expect((await stones(page)).sort()).toEqual(["a1", "j10", "m10"]);
  await expect(page.locator(".captured")).toHaveCount(2);
  await expect(page.getByRole("log")).toContainText("Captures l10, k10");

  await newGame(page, server, { Rules: "connect6", Level: "5" });
  await play(page, "j10");
  await expect(due(page)).toHaveText("Black to move, with 2 stones");
  await expect(page.locator(".stone.white.last")).toHaveCount(2);
  await play(page, "a1 a2");
  await expect(page.locator(".stone.white")).toHaveCount(4);

  await newGame(page, server, { Rules: "connect4" });
  await click(page, "d5");
  await expect(stone(page, "d1")).toBeVisible();
  await inspect(page, "connect4");

  await newGame(page, server, { Rules: "renju" });
  await play(page, "f8 a1 g8 a2 h6 a3 h7 o1");
  await expect(page.locator(".foul")).toHaveCount(1);
  await play(page, "h8");
  await expect(due(page)).toHaveText("White wins by the opponent's foul");
});

test("the keys play, and moves are announced", async ({ page, server }) => {
  await newGame(page, server, {});
  await page.getByRole("application").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowRight", " "]) await page.keyboard.press(key);
  await expect(stone(page, "i9")).toHaveClass(/white/);
  await expect(page.getByRole("log")).toContainText("White i9. Black to move");
});
