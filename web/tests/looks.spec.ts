import { expect } from "@playwright/test";
import { inspect, locate, open, play, press, stone, test } from "./app";

const GAME = "h8 h9 j10 i9 j9 j8 i10 g10 k10 l10 k8";

test.describe("in Spanish", () => {
  test.use({ locale: "es-MX", colorScheme: "dark", viewport: { width: 1920, height: 1080 } });

  test("the language comes from the browser, and the settings are kept", async ({
    page,
    server,
  }) => {
    await page.goto(server.link);
    await expect(page.locator(".due")).toHaveText("Juegan Negras");
    await press(page, "Nueva partida");
    await inspect(page, "es-new-game");
    await press(page, "Cerrar");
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

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, locale: "es" });

  test("a second tap confirms a move, and every page fits", async ({ page, server }) => {
    await page.goto(server.link);
    const tap = async (point: string) => {
      const { x, y } = await locate(page, point);
      await page.touchscreen.tap(x, y);
    };
    await tap("g7");
    await tap("h8");
    await expect(page.locator(".ghost")).toBeVisible();
    await expect(page.locator(".stone")).toHaveCount(0);
    await tap("h8");
    await expect(stone(page, "h8")).toBeVisible();
    await expect(page.locator(".stone")).toHaveCount(2);
    await inspect(page, "phone-play");
    await open(page, server, GAME);
    await play(page, "l7");
    await inspect(page, "phone-study");
    for (const section of ["puzzles", "library", "learn"]) {
      await page.goto(`${server.link}#/${section}`);
      await expect(page.locator(section === "library" ? ".game" : ".prompt").first()).toBeVisible();
      await inspect(page, `phone-${section}`);
    }
  });
});

test("on a laptop the tools lie beside the board, and every button can be reached", async ({
  page,
  server,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${server.link}#/open?rules=renju&opening=yamaguchi&moves=h8+h9+h10`);
  await expect(page.getByRole("button", { name: "Files" })).toBeInViewport({ ratio: 1 });
  await inspect(page, "laptop");
  await press(page, "Previous move");
  await expect(page.locator(".stone")).toHaveCount(2);
});
