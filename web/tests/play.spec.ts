import { expect, type Page } from "@playwright/test";
import {
  button,
  centre,
  click,
  clickOn,
  locate,
  newGame,
  pause,
  play,
  playAny,
  press,
  stone,
  stones,
  test,
} from "./app";
import { inspect } from "./inspect";

const due = (page: Page) => page.locator(".due");
const isMyTurn = (page: Page) => expect(page.locator(".player.active")).toContainText("You");

/** Takes a step of the opening, and waits until it is shown. */
async function choose(page: Page, name: string): Promise<void> {
  const steps = await page.locator(".move").count();
  await press(page, name);
  await expect(page.locator(".move")).toHaveCount(steps + 1);
}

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
  await expect(page.locator(".ended")).toHaveText(/^You won\s*Black wins\s*5 in a row\.$/);
  expect(await page.locator(".stone .row").count()).toBeGreaterThanOrEqual(5);
  await inspect(page, "play");
  await press(page, "Review the game");
  await expect(page.locator(".graph")).toBeVisible({ timeout: 60_000 });
  await page.goBack();
  await press(page, "Rematch");
  await expect(page.locator(".stone")).toHaveCount(1);
  await press(page, "Resign");
  await press(page, "Really resign");
  await expect(due(page)).toHaveText("Black wins by resignation");
  await expect(page.locator(".outcome")).toHaveText("You lost");
  await press(page, "Undo");
  await expect(page.getByRole("button", { name: "Resign", exact: true })).toBeVisible();
});

test("Swap2 from both seats @quick", async ({ page, server }) => {
  await newGame(page, server, { Level: "4", Opening: "swap2" });
  await expect(due(page)).toHaveText("Place a black stone");
  await play(page, "h8 h9 i9");
  await expect(page.locator(".move.step").first()).toHaveText(/takes|adds/);
  await isMyTurn(page);

  await newGame(page, server, { Level: "4", Opening: "swap2", "Who begins": "engine" });
  await expect(due(page)).toContainText("Choose your colour");
  await expect(page.locator(".player .chip.undecided")).toHaveCount(2);
  await inspect(page, "swap2");
  await press(page, "Add 2 stones");
  await expect(due(page)).toHaveText("Place a white stone");
  await playAny(page, "a1 c1 e1 g1");
  await playAny(page, "o15 m15 k15 i15");
  await expect(page.locator(".steps")).toHaveText([/^You:adds/, /^narabe, level 4:takes/]);
  await expect(page.locator(".player .chip.undecided")).toHaveCount(0);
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
    await choose(page, point === "h8" ? "Take White" : "Take Black");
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
  await expect(page.locator(".board.rack")).toBeVisible();
  await inspect(page, "connect4");

  await newGame(page, server, { Rules: "formula" });
  await expect(page.locator(".board.paper")).toBeVisible();

  await newGame(page, server, { Rules: "renju" });
  await play(page, "f8 a1 g8 a2 h6 a3 h7");
  await expect(page.locator(".foul")).toHaveCount(1);
  await play(page, "o1 h8");
  await expect(page.locator(".foul-row")).toHaveCount(2);
  await expect(page.locator(".ended")).toContainText("double three");
  await inspect(page, "foul");
  await expect(due(page)).toHaveText("White wins by the opponent's foul");
});

test("the keys play, and moves are announced", async ({ page, server }) => {
  await newGame(page, server, {});
  await page.getByRole("application").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowRight", " "]) await page.keyboard.press(key);
  await expect(stone(page, "i9")).toHaveClass(/white/);
  await expect(page.getByRole("log")).toContainText("White i9. Black to move");
});

test("the focus stays near a button that goes away", async ({ page, server }) => {
  await newGame(page, server, {});
  await play(page, "h8");
  await page.keyboard.press("Tab");
  await button(page, "Undo").press("Enter");
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(page.locator(".actions :focus")).toBeVisible();
});

test("the app opens at the game under way, whose moves can be gone through", async ({
  page,
  context,
  server,
}) => {
  await page.goto(server.link);
  await press(page, "New game");
  await press(page, "Against a friend");
  await page.getByLabel("Name of player 2").fill("<b>two</b>");
  await page.getByLabel("Board size").selectOption("other");
  await page.getByLabel("Width").selectOption("9");
  await press(page, "Start");
  await expect(page.locator(".board > svg")).toHaveAttribute("data-size", "9x15");
  await play(page, "e8 e9 f9");
  await page.close();

  const again = await context.newPage();
  await again.goto(server.link);
  await expect(again.locator(".name")).toHaveText(["Player 1", "<b>two</b>"]);
  const before = await button(again, "Previous move").boundingBox();
  await press(again, "Previous move");
  await expect(again.locator(".stone")).toHaveCount(2);
  await clickOn(again.locator(".move").first());
  await expect(again.locator(".stone")).toHaveCount(1);
  expect(await button(again, "Previous move").boundingBox()).toEqual(before);
  await click(again, "a1");
  await press(again, "Back to the game");
  await expect.poll(() => stones(again)).toEqual(["e8", "e9", "f9"]);
  await press(again, "Offer a draw");
  await press(again, "Accept the draw");
  await expect(due(again)).toHaveText("Draw by agreement");

  await click(again, "a1");
  await again.goto(`${server.link}#/play/999`);
  await expect(due(again)).toHaveText("Black to move");
  await click(again, "e8");
  await again.goto(`${server.link}#/open?moves=h8+h8`);
  await expect(again.locator(".notice")).toContainText("move 2 (h8): the point is taken");
  await clickOn(again.getByRole("link", { name: "Learn" }));
  await expect(again.locator(".notice")).toHaveCount(0, { timeout: 1000 });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("on the smallest, a choice and the result are in view", async ({ page, server }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await newGame(page, server, { Rules: "renju", Opening: "swap2", Clock: "5+3" });
    await play(page, "f8 a1 g8");
    await expect(button(page, "Add 2 stones")).toBeInViewport({ ratio: 1 });
    await choose(page, "Take White");
    await play(page, "a3 h6 a5 h7 o1");
    await page.locator(".moves").scrollIntoViewIfNeeded();
    await play(page, "h8");
    await expect(page.locator(".ended")).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 390, height: 844 });
    await page.locator(".moves").scrollIntoViewIfNeeded();
    // A list scrolls by whole pixels, and its rows are not whole.
    await expect(page.locator(".move[aria-current]")).toBeInViewport({ ratio: 0.95 });
  });

  test("a double tap does one thing", async ({ page, server }) => {
    const doubleTap = async (name: string) => {
      const at = await centre(button(page, name));
      await pause(page, at);
      await page.touchscreen.tap(at.x, at.y);
      // Long enough for the next button to be drawn.
      await page.waitForTimeout(200);
      await page.touchscreen.tap(at.x, at.y);
      await pause(page, at);
    };
    await newGame(page, server, { Rules: "renju", Opening: "soosyrv-8" });
    const { x, y } = await locate(page, "h8");
    await page.touchscreen.tap(x, y);
    await expect(page.locator(".tap-again")).toHaveText("Tap again to confirm h8");
    await expect(page.locator(".stone")).toHaveCount(0);
    await page.touchscreen.tap(x, y);
    await play(page, "h9 h10");
    await doubleTap("Take White");
    await play(page, "i9");
    await doubleTap("1");
    await expect(due(page)).toContainText("Choose your colour");
    await choose(page, "Take Black");
    await click(page, "g7");
    await expect(page.locator(".offer")).toHaveCount(1);
    await play(page, "g7 a1 a3");
    await doubleTap("Pass");
    await expect(due(page)).toHaveText("Black to move");
    await doubleTap("Resign");
    await doubleTap("Really resign");
    await expect(due(page)).toHaveText("White wins by resignation");
    const number = () => Number(page.url().split("/").at(-1));
    const first = number();
    await doubleTap("Rematch");
    expect(number()).toBe(first + 1);
    await page.goto(`${server.link}#/library`);
    await expect(page.locator(".own .game")).toHaveText([/moves: 8$/]);
  });
});
