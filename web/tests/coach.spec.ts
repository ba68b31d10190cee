// The review, the puzzles and the course, with a mouse and on a phone.

import { expect, type Page } from "@playwright/test";
import { click, clickOn, file, locate, pause, press, startWithoutEngine, stone, test } from "./app";
import { inspect } from "./inspect";

for (const isPhone of [true, false]) {
  const where = isPhone ? "phone" : "desktop";

  /** A finger's first tap only aims. */
  const put = async (page: Page, point: string) => {
    if (!isPhone) return click(page, point);
    const at = await locate(page, point);
    await pause(page, at);
    await page.touchscreen.tap(at.x, at.y);
    await expect(page.locator(".tap-again")).toBeVisible();
    await page.touchscreen.tap(at.x, at.y);
  };
  const play = async (page: Page, points: string) => {
    for (const point of points.split(" ")) {
      await put(page, point);
      await expect(stone(page, point)).toBeVisible();
      await expect(page.getByText("Checking…")).toBeHidden();
    }
  };
  const finishByHints = async (page: Page) => {
    await expect(page.locator(".prompt.start")).toBeVisible();
    while (!(await page.locator(".prompt.solved").isVisible())) {
      await press(page, "Hint");
      await play(page, (await page.locator("p.hint").innerText()).replace("Hint: ", ""));
      await expect(page.locator("p.hint")).toBeHidden();
    }
  };

  test.describe(isPhone ? "on a phone" : "with a mouse @slow", () => {
    test.use(isPhone ? { viewport: { width: 390, height: 844 }, hasTouch: true } : {});

    test("a lesson is played to its end, and leads to the next", async ({ page, server }) => {
      await page.goto(`${server.link}#/learn`);
      await clickOn(page.getByRole("link", { name: "Go to the course" }));
      await expect(page.getByRole("heading", { name: "1. Block an open three" })).toBeVisible();
      await play(page, "c12");
      await expect(page.locator(".prompt.fails")).toContainText("It allows an open four at");
      await expect(page.locator(".threat-row")).toHaveCount(1);
      await inspect(page, `course-${where}`);
      await press(page, "Try again");
      await play(page, "j8");
      await expect(page.locator(".prompt")).toContainText("Solved!");
      await expect(page.locator(".teaching")).toContainText("f8, j8");
      for (const [step, label] of ["Practise it", "Next puzzle", "Next puzzle"].entries()) {
        await press(page, label);
        await expect(page.getByRole("heading", { name: `${step + 1} / 3` })).toBeVisible();
        await finishByHints(page);
        await expect(page.locator(".prompt")).toContainText("does not count");
      }
      await press(page, "Next lesson");
      await expect(page.getByRole("heading", { name: /^2\. / })).toBeVisible();
      await expect(page.getByLabel("Lesson of the course")).toContainText("open three ✓");
    });

    test("a teacher makes a set, and a pupil solves its defence by the link", async ({
      page,
      server,
    }) => {
      await startWithoutEngine(page);
      await page.goto(`${server.link}#/puzzles?theme=defence`);
      await expect(page.locator(".due")).toContainText("to move and defend");
      await inspect(page, `defence-${where}`);
      await page.goto(`${server.link}#/open?start=g8,h8,i8,b2/c2,d2,e2,g9/w&task=edit`);
      await press(page, "Black");
      await play(page, "k12");
      await press(page, "Add to a set of puzzles");
      await page.getByLabel("The set's title").fill("<b>Club</b> night");
      await press(page, "Solve and add");
      await expect(page.getByRole("alert")).toHaveText(/finds no solution/);
      await press(page, "Defend");
      await inspect(page, `add-puzzle-${where}`);
      await press(page, "Solve and add");
      await press(page, "Open the set");
      await press(page, "Share the set");
      const link = await page.getByLabel("Link").inputValue();
      await inspect(page, `share-${where}`);
      await page.keyboard.press("Escape");
      await press(page, "Delete the set");
      await press(page, "Really delete");
      await expect(page.getByLabel("Set of puzzles").locator("option")).toHaveCount(1);

      await page.goto(link);
      await expect(page.getByLabel("Set of puzzles")).toContainText("<b>Club</b> night (1)");
      await play(page, "f2");
      await expect(page.locator(".due")).toContainText("only delays");
      await press(page, "Try again");
      await play(page, "j8");
      await expect(page.locator(".due")).toContainText("Solved!");
      await expect(page.locator(".grade")).toContainText("1 / 1");

      const text = "# --rules renju\nd8,e8,f8,h8,i8,g12/c8,j8,g9,g10,g11/w\n";
      await page.getByLabel("Load a set").setInputFiles(file("traps.txt", text));
      await expect(page.locator(".foul")).toHaveCount(1);
      await play(page, "g7");
      await expect(page.locator(".prompt.solved")).toContainText("six or more in a row");
      await expect(page.locator(".foul-row")).toHaveCount(1);
      await inspect(page, `foul-${where}`);
    });

    test("a Swap2 game is reviewed, its choice is retried and kept as a puzzle", async ({
      page,
      server,
    }) => {
      await startWithoutEngine(page);
      const moves = "h8 a1 i8 add o1 h9 white a3 j8 a5 k8 g8 l8";
      await page.goto(
        `${server.link}#/open?${new URLSearchParams({ opening: "swap2", moves, task: "review" })}`,
      );
      await expect(page.locator(".decided")).toContainText("for White from “takes White” on", {
        timeout: 60_000,
      });
      await clickOn(page.locator(".decided"));
      await expect(page.locator(".grade-of")).toContainText("It is the worse choice.");
      await inspect(page, `review-swap2-${where}`);
      await clickOn(page.locator(".accuracies .keep").last());
      await expect(page.locator(".notice")).toContainText("Puzzles added");
      await press(page, "Close");
      await press(page, "Retry White's mistakes");
      const played = page.getByText("The game had");
      for (let n = 2; !(await played.innerText()).includes("takes White"); n += 1) {
        await press(page, "Next mistake");
        await expect(page.getByRole("heading", { name: `Mistake ${n} of` })).toBeVisible();
      }
      await press(page, "Take White");
      await expect(page.getByRole("status").filter({ hasText: "what the game had" })).toBeVisible();
      await press(page, "Try again");
      await press(page, "Take Black");
      await expect(page.locator(".prompt.solved")).toBeVisible();
      await page.goto(`${server.link}#/puzzles?set=0`);
      await expect(page.locator(".due").first()).toContainText(/better (move|choice)/);
    });
  });
}
