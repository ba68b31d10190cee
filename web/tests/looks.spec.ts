import { expect, type Locator, type Page } from "@playwright/test";
import { clickOn, file, open, press, test } from "./app";
import { checkFit, inspect, SIZES } from "./inspect";

const GAME = "h8 h9 j10 i9 j9 j8 i10 g10 k10 l10 k8";
const ANNOTATED =
  "(;PB[The player with the black stones]PW[The player with the white stones]EV[An autumn tournament]RO[3]DT[2019-08-31]RE[B+R]" +
  ";B[hh];W[hg]C[The direct opening.](;B[jf];W[ig];B[jg];W[jh];B[if];W[gf])(;B[ig]C[Also played.](;W[gi])(;W[jf])))";

test.describe("in Spanish", () => {
  test.use({ locale: "es-MX", colorScheme: "dark", viewport: { width: 1920, height: 1080 } });

  test("the language comes from the browser, and the settings are kept @server", async ({
    page,
    server,
  }) => {
    await page.goto(server.link);
    await expect(page.locator(".due")).toHaveText("Juegan las negras");
    await open(page, server, "h8 a1 i8 a2 j8 a3 k8 a4 o1 a5");
    await expect(page.locator(".due")).toHaveText("Ganan las blancas");
    await open(page, server, GAME);
    await expect(page.locator(".spot").first()).toBeVisible();
    await inspect(page, "es-study");
    await press(page, "Ajustes");
    await page.getByLabel("Tablero", { exact: true }).selectOption("paper");
    await page.getByLabel("Mostrar el número").check();
    await page.getByLabel("Hilos").selectOption("1");
    await page.getByLabel("Memoria").selectOption("128");
    await inspect(page, "es-settings");
    const sent: string[] = [];
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => sent.push(`${payload}`)),
    );
    await page.getByLabel("Idioma").selectOption("zh");
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await expect(page.locator(".paper .stone[data-point=k8]")).toHaveText("11");
    await expect(page.locator(".spot").first()).toBeVisible();
    await expect
      .poll(() => sent.find((message) => message.includes('"analyse"')))
      .toContain('"threads":1,"memory":128');
    await inspect(page, "zh-paper");
  });
});

/** Goes through every page by its structure, since the words differ. */
async function tour(
  page: Page,
  link: string,
  look: (name: string, opener?: Locator) => Promise<void>,
) {
  const visit = async (route: string, ready: string) => {
    await page.goto(`${link}#/${route}`);
    await expect(page.locator(ready).first()).toBeVisible();
  };
  const dialog = async (opener: string, name: string) => {
    await clickOn(page.locator(opener).first());
    await expect(page.locator("dialog")).toBeVisible();
    await look(name);
    await page.keyboard.press("Escape");
  };
  await visit("play", ".board");
  await dialog(".settings-icon", "settings");
  await clickOn(page.locator(".toolbar > button"));
  await page.locator("dialog select").first().selectOption("renju");
  await page.locator("dialog select:has([value=swap2])").selectOption("taraguchi-10");
  await page.locator("dialog select").last().selectOption("120+30");
  await page.locator("dialog select:has([value=engine])").selectOption("engine");
  await look("new-game");
  await clickOn(page.locator("dialog .primary"));
  await expect(page.locator(".buttons.choose")).toBeVisible();
  await look("choice");
  await clickOn(page.locator(".buttons.choose > :nth-child(2)"));
  await expect(page.locator(".zone")).toBeVisible();
  await look("play");
  for (const kind of ["", ".danger"])
    await clickOn(page.locator(`.actions > :nth-child(3)${kind}`));
  await expect(page.locator(".outcome")).toBeVisible();
  await look("end");

  await visit("library", ".own .game");
  await page.locator(".database input[type=file]").setInputFiles(file("a.sgf", ANNOTATED));
  await clickOn(page.locator(".notice .icon"));
  await look("library");
  await clickOn(page.locator(".database .game", { hasText: "autumn" }));
  await clickOn(page.locator(".last-icon"));
  await expect(page.locator(".lines li")).toHaveCount(3);
  await look("study");
  await page.locator(".engine .switch input").first().uncheck();
  await dialog(".more-icon", "menu");
  await dialog(".help-icon", "legend");
  for (const [index, tool] of ["review", "prove", "explorer", "notes", "files"].entries()) {
    await clickOn(page.locator(".tabs button").nth(index));
    if (tool === "review") {
      await clickOn(page.locator(".tool:not([hidden]) .primary"));
      await expect(page.locator(".graph")).toBeVisible({ timeout: 60_000 });
    }
    await look(tool, page.locator(".tabs button").nth(index));
  }
  await clickOn(page.locator(".tabs button").nth(2));
  for (const [index, part] of ["book", "laboratory", "repertoire"].entries()) {
    await clickOn(page.locator(".parts button").nth(index + 1));
    await look(part, page.locator(".tabs button").nth(2));
  }
  await visit("open?rules=pente&moves=j10&task=edit", ".segments");
  await look("editor");
  for (const [route, ready] of [
    ["puzzles", ".grade"],
    ["proof", ".walked"],
    ["learn/course/counter-four", ".teaching"],
    ["learn/connect4", ".rack"],
    ["learn/formula", ".on-cells"],
    ["learn/example", ".counter"],
    ["learn/game", ".prose"],
  ]) {
    await visit(route, ready);
    await look(route.replaceAll("/", "-"));
  }
}

for (const locale of ["en", "es", "ru", "vi", "ja", "ko", "zh"]) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale, hasTouch: true, colorScheme: locale === "es" ? "dark" : "light" });

    test("every page fits every screen @site @slow", async ({ page, server }) => {
      test.slow();
      await tour(page, server.link, async (name, opener) => {
        for (const size of SIZES) {
          await page.setViewportSize(size);
          await opener?.dispatchEvent("click");
          const check = ["en", "es"].includes(locale) && size.width === 390 ? inspect : checkFit;
          await check(page, `${name}-${size.width}-${locale}`);
        }
      });
    });
  });
}
