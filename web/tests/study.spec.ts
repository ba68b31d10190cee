import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  chooseFromMenu,
  click,
  clickOn,
  downloaded,
  file,
  locate,
  open,
  play,
  press,
  startWithoutEngine,
  stone,
  stones,
  test,
} from "./app";
import { inspect } from "./inspect";
import { NARABE } from "./servers";

const FORCED = "The engine finds a forced win for Black.";
const EXAMPLE = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5";
test("import, search, explore, review and retry @quick", async ({ page, server }) => {
  await startWithoutEngine(page);
  await page.goto(`${server.link}#/library`);
  const games =
    "(;PB[<b>one</b>]PW[two]RE[W+];B[hh];W[hg];B[ih];W[ig];B[jh];W[jg];B[ao];W[kg])(;PB[three]RE[B+];B[hh];W[ig])(;B[hh];W[hh])";
  await page.getByLabel("Import files").setInputFiles(file("games.sgf", games));
  await expect(page.locator(".notice")).toContainText(
    "Games added: 2. Updated: 0. Already there: 0. Not read: 1.",
  );
  await expect(page.locator(".game")).toHaveCount(2);
  await inspect(page, "library");
  await press(page, "Close");
  await page.getByLabel("Player", { exact: true }).fill("TWO");
  await expect(page.locator(".game .names")).toHaveText(["<b>one</b> – two"]);
  await clickOn(page.locator(".game"));

  await press(page, "First move");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".explorer b")).toHaveText(["i9", "h9"]);
  await press(page, "Review");
  await press(page, "Review the game");
  await expect(page.locator(".move.missed-win")).toContainText("a1", { timeout: 60_000 });
  await clickOn(page.locator(".move.missed-win"));
  await expect(page.locator(".grade-of")).toContainText("This would have won");
  await inspect(page, "review");

  await page.reload();
  await press(page, "Review");
  await press(page, "Retry Black's mistakes");
  while (!(await page.getByText("The game had 7. a1").isVisible())) {
    await expect(page.getByText("The game had")).toBeVisible();
    if (!(await page.getByText("The game had 7. a1").isVisible()))
      await press(page, "Next mistake");
  }
  await play(page, "o1");
  await expect(page.locator(".due")).toContainText("Not yet");
  await press(page, "Try again");
  await play(page, "k8");
  await expect(page.locator(".due")).toContainText("Well done");
  await inspect(page, "retry");
  await press(page, "Close");
  await clickOn(page.locator(".move.missed-win"));
  await chooseFromMenu(page, "Delete from here");
  await expect(page.locator(".graph")).toBeHidden();
  await press(page, "Undo");
  await expect(page.locator(".graph")).toBeVisible();
  await expect(page.locator(".facts .names")).toHaveText("<b>one</b> – two 0–1");
});

test("analysis is drawn, and its results are kept and backed up", async ({ page, server }) => {
  await open(page, server, "h8 i9 i7");
  await expect(page.locator(".lines li")).toHaveCount(3);
  await page.getByLabel("Search for").selectOption("chosen");
  await click(page, "a1");
  await expect(page.locator(".lines .line > :first-child")).toHaveText(["a1"]);
  await page.getByLabel("Search for").selectOption("balance");
  await expect(page.locator(".lines li")).toHaveCount(6);
  await page.locator(".lines .line > :nth-child(1)").first().hover();
  await expect(page.locator(".preview")).toHaveCount(1);

  await open(page, server, "h8 h9 h10 h7", "renju");
  await page.getByLabel("Search for").selectOption("fifths");
  await expect(page.locator(".lines li")).toHaveCount(5);
  expect(
    (await page.locator(".lines .line > :first-child").allInnerTexts()).filter(
      (point) => point >= "i",
    ),
  ).toEqual([]);

  await open(page, server, EXAMPLE);
  await expect(page.locator(".engine .verdict")).toHaveText(FORCED);
  await page.getByLabel("Engine", { exact: true }).and(page.getByRole("checkbox")).uncheck();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".spot.lost[data-point=e5]")).toBeVisible();
  await press(page, "Mirror");
  const mirrored = await locate(page, "k5");
  const { x, width } = await page.locator(".spot.lost[data-point=e5] circle").boundingBox();
  expect(x + width / 2).toBeCloseTo(mirrored.x, 0);
  await press(page, "What the marks mean");
  await inspect(page, "legend");
});

test("a loss is backed up once every defence is lost, and with it the win before", async ({
  page,
  server,
}) => {
  // White's 18th leaves Black a win by h5, after which only e5 and i5 last long.
  const [before, engine] = [
    EXAMPLE.split(" ").slice(0, 19).join(" "),
    page.getByRole("checkbox", { name: "Engine" }),
  ];
  await open(page, server, `${before} i5`);
  await expect(page.locator(".engine .verdict")).toHaveText(FORCED);
  await open(page, server, EXAMPLE);
  await expect(page.locator(".engine .verdict")).toHaveText(FORCED);
  await engine.uncheck();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".spot.won[data-point=h5]")).toBeVisible();
});

test("the overlay shows a threat and its defences", async ({ page, server }) => {
  await startWithoutEngine(page);
  await open(page, server, "h8 a1 i8 o1 j8");
  await page.getByLabel("Threats").check();
  await expect(page.locator(".threats")).toContainText("Black threatens to win");
  await expect(page.locator(".shape.black.of-4")).toHaveCount(4);
  await open(page, server, "h8 g8 i8 i9 j8 h9 k8");
  await page.getByLabel("Threats").check();
  await expect(page.locator(".threats")).toContainText("Defences that hold so far: l8");
});

test("variations, notes, the editor, pasting, export and links", async ({ page, server }) => {
  await startWithoutEngine(page);
  await open(page, server, "h8 i9 i7");
  await page.keyboard.press("ArrowLeft");
  await expect(stone(page, "i7")).toBeHidden();
  await play(page, "j8 g7");
  await expect(page.locator(".variation .move")).toHaveText(["3j8", "4g7"]);
  await press(page, "Notes");
  await page.getByRole("textbox", { name: "Comment" }).pressSequentially("<img src=x> ]");
  await press(page, "△ Triangle");
  await click(page, "h8");
  await expect(page.locator(".mark")).toHaveCount(1);
  await press(page, "1 Number");
  for (const point of ["a1", "a2"]) await click(page, point);
  await expect(page.locator(".mark text")).toHaveText(["1", "2"]);
  await press(page, "→ Arrow");
  for (const point of ["a1", "c3"]) await click(page, point);
  await expect(page.locator(".arrow")).toHaveCount(1);
  await chooseFromMenu(page, "Make this the main line");
  await expect(page.locator(".variation .move")).toHaveText(["3i7"]);
  await expect(page.locator(".remark")).toHaveText("<img src=x> ]");
  await inspect(page, "notes");
  await press(page, "Hide the variations");
  await expect(page.locator(".variation")).toHaveCount(0);
  await press(page, "Files");
  await expect(page.locator(".comment")).toHaveText("<img src=x> ]");
  expect(readFileSync(await downloaded(page, "Export"), "utf8")).toContain(
    "(;B[jh];W[gi]TR[hh]LB[ao:1][an:2]AR[ao:cm]C[<img src=x> \\]])",
  );
  expect(readFileSync(await downloaded(page, "Diagram (SVG)"), "utf8")).toContain("&lt;img");
  expect(readFileSync(await downloaded(page, "Diagram (PNG)")).toString("latin1", 1, 4)).toBe(
    "PNG",
  );
  await page.getByLabel("Format").selectOption("psq");
  await downloaded(page, "Export");
  await expect(page.locator(".notice")).toContainText("variations");
  await inspect(page, "files");
  await press(page, "Close");

  await press(page, "Rotate");
  // A quarter turn to the right puts the point j8 where h6 was, and h9 where i8 was.
  await click(page, "i8");
  await expect(stone(page, "h9")).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("[data-next=h9] .main")).toBeVisible();
  const link = await page.getByLabel("Link to this position").inputValue();
  await press(page, "Edit the position");
  await click(page, "a1");
  await click(page, "h8");
  await page.reload();
  await expect(stone(page, "o1")).toBeVisible();
  await inspect(page, "editor");
  await press(page, "Analyse");
  await expect(page.locator(".study")).toBeVisible();
  expect((await stones(page)).sort()).toEqual(["g7", "i9", "j8", "o1"]);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "1. C3 2. D4");
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await expect(stone(page, "d4")).toBeVisible();
  await page.goto(link);
  await expect(page.locator(".move")).toHaveText(["1h8", "2i9", "3j8", "4g7"]);
});

test("a proof is made, downloaded, checked and walked; a long one is cancelled @quick", async ({
  page,
  server,
}) => {
  await startWithoutEngine(page);
  await open(page, server, "h8 h9 h6");
  await press(page, "Prove");
  await press(page, "Solve this position");
  await press(page, "Cancel");
  await expect(page.locator(".proved")).toContainText("Stopped");

  await open(page, server, EXAMPLE);
  await press(page, "Prove");
  await press(page, "Solve this position");
  await expect(page.locator(".proved")).toContainText("Proved: Black wins.");
  await inspect(page, "prove");
  expect(
    JSON.parse(
      execFileSync(NARABE, ["verify", await downloaded(page, "Download the proof"), "--json"], {
        encoding: "utf8",
      }),
    ),
  ).toMatchObject({ valid: true, result: "win" });
  await clickOn(page.getByRole("link", { name: "Walk the proof" }));
  await expect(page.locator(".stone")).toHaveCount(21);
  await loseTo(page, "a1 c1 e1 g1 i1 k1");
  await press(page, "Try another defence");
  await expect(page.locator(".due")).toHaveText("White to move");
  await page.goBack();
  await expect(page.getByRole("link", { name: "Walk the proof" })).toBeVisible();
});

async function loseTo(page: Page, defences: string): Promise<void> {
  for (const point of defences.split(" ")) {
    if (await page.locator(".ended").isVisible()) break;
    if (!(await stones(page)).includes(point)) await play(page, point);
  }
  await expect(page.locator(".due")).toHaveText("Black wins");
}

test("the built-in proofs cannot be beaten, and a reload keeps the walk", async ({
  page,
  server,
}) => {
  await page.goto(`${server.link}#/proof`);
  await expect(stone(page, "h8")).toBeVisible();
  await play(page, "i9");
  await page.reload();
  await expect(page.locator(".stone")).toHaveCount(3);
  await loseTo(page, "g9 g7 i7 h9 h7 a1 c1 e1 g1 i1 k1 m1 o1 a15 c15 e15");
  await inspect(page, "proof");
  await press(page, "Renju");
  await expect(page.locator(".stone")).toHaveCount(1);
  await play(page, "h9");
  await page.reload();
  await expect(page.locator(".stone")).toHaveCount(3);
  await expect(page.locator(".grows .heading")).toContainText("Renju");
  await loseTo(page, "g7 i8 h7 g9 i7 a1 c1 e1 g1 i1 k1 m1 o1 a15 c15 e15");
});

test("one puzzle is failed, and the next is solved and remembered", async ({ page, server }) => {
  await page.goto(`${server.link}#/puzzles`);
  const heading = page.getByRole("heading", { name: /^Puzzle \d/ });
  const failed = await heading.innerText();
  await play(page, "o15");
  await expect(page.locator(".due")).toContainText("lets the forced win go");
  await expect(page.locator(".rating-change")).toContainText("−");
  await press(page, "Next puzzle");
  await expect(heading).not.toHaveText(failed);
  const solved = await heading.innerText();
  await expect(page.locator(".due")).toContainText("to move and win");
  const rules =
    (await page.locator(".solving > .aside").first().innerText()).match(/Freestyle|Renju/)?.[0] ??
    "standard";
  const side = (await page.locator(".due").innerText()).trim()[0];
  while (!(await page.locator(".prompt.solved").isVisible())) {
    const lists = ["black", "white"].map((color) =>
      page
        .locator(`.stone.${color}`)
        .evaluateAll((all) => all.map((stone) => stone.getAttribute("data-point"))),
    );
    const position = [...(await Promise.all(lists)), side].join("/");
    const { line } = JSON.parse(
      execFileSync(
        NARABE,
        ["solve", position, "--rules", rules, "--method", "vct", "--shortest", "--json"],
        { encoding: "utf8" },
      ),
    );
    await play(page, line[0]);
    await expect(page.locator(".prompt.holds, .prompt.solved")).toBeVisible();
  }
  await page.mouse.move((await locate(page, "a1")).x, 0);
  await inspect(page, "puzzle");
  await page.goto(`${server.link}#/puzzles`);
  await page.reload();
  await expect(heading).not.toHaveText(solved);
  await expect(page.locator(".grade").first()).toContainText("1 / ");
});

test("every lesson does what it says", async ({ page, server }) => {
  for (const [name, moves, outcome] of [
    ["freestyle", "g5 h5 c5", "Black wins"],
    ["standard", "e5", "White to move"],
    ["renju", "e5", "foul"],
    ["renju", "e8", "foul"],
    ["caro", "g5", "White to move"],
    ["caro5", "g3 a1 e5", "White to move"],
    ["omok", "", "Black to move"],
    ["pente", "f5", "Black 1"],
    ["ninuki", "g5 d6", "White 1"],
    ["connect6", "h6 i6", "Black wins"],
    ["connect4", "e1 f1 b1", "Black wins"],
    ["formula", "b2", "White (O) to move"],
    ["swap2", "f6 f7 g7", "Choose"],
    ["taraguchi-10", "f6", "Choose"],
  ] as const) {
    await page.goto(`${server.link}#/learn/${name}`);
    await expect(page.getByLabel("Lessons")).toHaveValue(name);
    if (moves === "e8") await press(page, "Start again");
    await expect(page.locator(".prompt:not(.ended)")).toBeVisible();
    if (moves) await play(page, moves);
    else await expect(page.locator(".foul")).toHaveCount(1);
    await expect(page.locator(".prompt")).toContainText(outcome);
    if (name === "pente") await inspect(page, "lesson");
  }
  await page.getByLabel("Lessons").selectOption("example");
  for (const line of ["22. f9", "22. j9"]) {
    await press(page, line);
    await expect(page.locator(".due")).toHaveText("Black to move");
    await press(page, "Last move");
    await expect(page.locator(".due")).toHaveText("Black wins");
  }
  await clickOn(page.locator(".move", { hasText: "j7" }));
  await page.keyboard.press("ArrowRight");
  await expect(stone(page, "h9")).toHaveText("13");
  await inspect(page, "example");
  await page.getByLabel("Lessons").selectOption("game");
  await inspect(page, "about");
});

test("the explorer lists the moves of variations apart from those of games", async ({
  page,
  server,
}) => {
  await startWithoutEngine(page);
  await page.goto(`${server.link}#/library`);
  const importing = page.getByLabel("Import files");
  await importing.setInputFiles(file("plain.sgf", "(;PB[one]RE[B+R];B[hh];W[ig];B[ih])"));
  await expect(page.locator(".game")).toHaveCount(1);
  await importing.setInputFiles(
    file("annotated.sgf", "(;PB[one]RE[B+R];B[hh](;W[ig];B[ih])(;W[hg]))"),
  );
  await expect(page.locator(".notice")).toContainText("Games added: 0. Updated: 1.");
  await press(page, "Close");
  await clickOn(page.locator(".game"));
  await expect(page.locator(".study")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".explorer:not(.others) b")).toHaveText(["i9"]);
  await expect(page.locator(".others b")).toHaveText(["h9"]);
  await inspect(page, "variations");
});
