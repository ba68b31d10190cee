import { expect } from "@playwright/test";
import {
  click,
  clickOn,
  file,
  newGame,
  open,
  play,
  press,
  startWithoutEngine,
  stone,
  test,
} from "./app";
import { inspect } from "./inspect";

const GAMES = [
  "(;CA[UTF-8]PB[négro]PW[blanc]EV[Cup]DT[2019-08-31]RE[B+R];B[hh];W[ig];B[ih])",
  "(;CA[UTF-8]PB[blanc]PW[gris]DT[2021];B[hh];W[gg];B[gh];W[aa])",
  "(;CA[UTF-8]PB[blanc]PW[négro]DT[2015];B[aa])",
].join("");

test("games are found, opened, annotated and removed", async ({ page, server }) => {
  await startWithoutEngine(page);
  await page.goto(`${server.link}#/library`);
  await page.getByLabel("Import files").setInputFiles(file("games.sgf", GAMES));
  const found = page.locator(".database .game .names");
  await expect(found).toHaveText(["blanc – gris", "négro – blanc", "blanc – négro"]);
  await page.getByLabel("From", { exact: true }).fill("last May");
  await expect(page.getByRole("alert")).toContainText("“last May” is not a date");
  await page.getByLabel("From", { exact: true }).fill("");
  await page.getByLabel("Player", { exact: true }).fill("blanc");
  await page.getByLabel("Opponent").fill("negro");
  await page.getByLabel("Order").selectOption("oldest");
  await expect(found).toHaveText(["blanc – négro", "négro – blanc"]);
  await expect(page.locator(".found")).toHaveText("Games found: 2");

  await clickOn(found.last());
  await expect(page.locator(".facts")).toContainText(/négro – blanc 1–0\s*Cup · 2019-08-31/);
  await press(page, "Previous move");
  await expect(page.locator(".stone")).toHaveCount(2);
  await page.goBack();
  await expect(found).toHaveCount(2);
  await expect(page.locator(".own")).toContainText("as soon as you change it");
  await clickOn(found.last());
  await press(page, "Notes");
  await page.getByRole("textbox", { name: "Comment" }).pressSequentially("My note.");
  await expect(page.locator(".remark")).toHaveText("My note.");
  await page.goBack();
  await expect(page.locator(".own .game")).toHaveCount(1);
  await clickOn(found.last());
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("My note.");
  await page.goBack();

  await press(page, "Clear the search");
  await press(page, "Search by position");
  await play(page, "h8 i7 i8");
  await inspect(page, "position");
  await press(page, "Search");
  await expect(found).toHaveText(["blanc – gris", "négro – blanc"]);
  await clickOn(found.first());
  // It is turned to look like the position: its g8 lies where i8 was played.
  await expect(page.locator(".stone")).toHaveCount(3);
  await expect(stone(page, "g8")).toHaveAttribute("transform", "translate(8.5 7.5)");
  await expect(stone(page, "g9")).toHaveAttribute("transform", "translate(8.5 8.5)");
  await page.goBack();
  await page.locator(".database").getByLabel("Select all").check();
  await press(page, "Delete the selected: 2");
  await press(page, "Delete");
  await press(page, "Clear the search");
  await expect(found).toHaveText(["blanc – négro"]);
});

test("a file's faults are told in the page's language, and name no flag", async ({
  page,
  server,
}) => {
  const files = [
    file("taken.sgf", "(;B[hh];W[hh])"),
    file("short.sgf", "(;B[hh];W[ig"),
    file("odd.sgf", "(;RU[xyz];B[hh])"),
    file("chess.sgf", "(;GM[3];B[hh])"),
    file("letter.txt", "Dear all, the club is closed."),
  ];
  await page.goto(`${server.link}#/library`);
  await page.getByLabel("Import files").setInputFiles(files);
  await expect(page.locator(".notice .aside")).toHaveCount(5);
  await expect(page.locator(".notice")).not.toContainText("--");
  await press(page, "Settings");
  await page.getByLabel("Language").selectOption("ru");
  await page.keyboard.press("Escape");
  await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  await page.locator(".database input[type=file]").setInputFiles(files);
  await expect(page.locator(".notice")).not.toContainText("Games");
  const texts = await page.locator(".notice .aside").allInnerTexts();
  expect(texts.map((text) => text.match(/[a-z]{2,}(\.\w+)?/g))).toEqual(
    files.map(({ name }) => [name]),
  );
  expect(new Set(texts.map((text) => text.split(": ").at(-1))).size).toBe(5);
  expect(texts[0]).toContain("2 (h8)");
});

test("a move, a take-back and a setting reach another tab @quick", async ({
  page,
  context,
  server,
}) => {
  await newGame(page, server, { Level: "1" });
  const other = await context.newPage();
  await other.goto(page.url());
  await play(page, "h8");
  await expect(other.locator(".stone")).toHaveCount(2);
  await press(other, "Undo");
  await expect(page.locator(".stone")).toHaveCount(0);
  await expect(other.locator(".stone")).toHaveCount(0);
  await press(page, "Redo");
  await expect(other.locator(".stone")).toHaveCount(2);
  await press(page, "Settings");
  await page.getByLabel("Language").selectOption("es");
  await expect(other.getByRole("button", { name: "Deshacer" })).toBeVisible();
  await page.close();
  await click(other, "a1");
  await expect(other.locator(".stone")).toHaveCount(4);
});

test("two tabs write one comment", async ({ page, context, server }) => {
  await startWithoutEngine(page);
  await open(page, server, "h8");
  const other = await context.newPage();
  await other.goto(page.url());
  const [mine, theirs] = [page, other].map((tab) => tab.getByRole("textbox", { name: "Comment" }));
  for (const tab of [page, other]) await press(tab, "Notes");
  await mine.pressSequentially("A long thought.");
  await expect(theirs).toHaveValue("A long thought.");
  await theirs.press("End");
  await theirs.pressSequentially(" More.");
  await expect(mine).toHaveValue("A long thought. More.");
});
