import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export const SIZES = [
  { width: 320, height: 568 },
  { width: 390, height: 844 },
  { width: 740, height: 340 },
  { width: 1366, height: 650 },
  { width: 1920, height: 1080 },
];

/** What is cut off by the window or by its own box, or lies on another control. */
function misfits(): string[] {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const name = (it: Element) => `${it.tagName}.${it.className} “${it.textContent.slice(0, 30)}”`;
  const isShown = (it: HTMLElement) =>
    it.offsetWidth > 1 &&
    !it.closest(".unseen, .notices") &&
    getComputedStyle(it).clipPath === "none";
  const all = [...root.querySelectorAll<HTMLElement>("*")].filter(isShown);
  // An engine's line goes on beyond its row, and a field holds whatever was typed.
  const cut = all
    .filter((it) => !it.closest(".lines .line, input, select, textarea"))
    .filter((it) => {
      const { left, right } = it.getBoundingClientRect();
      const spills =
        it.clientWidth > 0 &&
        it.scrollWidth > it.clientWidth + 8 - 7 * +it.matches("button, .button, p, label, span");
      const isTooTall = it.matches("button, .name") && it.scrollHeight > it.clientHeight + 3;
      return left < -1 || right > innerWidth + 1 || spills || isTooTall;
    });
  const pen = document.createElement("canvas").getContext("2d");
  for (const select of all.filter((it) => it instanceof HTMLSelectElement)) {
    const { fontSize, fontFamily } = getComputedStyle(select);
    pen.font = `${fontSize} ${fontFamily}`;
    if (pen.measureText(select.selectedOptions[0]?.text ?? "").width > select.clientWidth - 38)
      cut.push(select);
  }
  const fixed = all.filter((it) => it.matches(".board, .top > *, .player, .toolbar > *, .panels"));
  const overlap = (a: DOMRect, b: DOMRect) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const crossed = fixed.filter((one) =>
    fixed.some(
      (other) =>
        !one.contains(other) &&
        !other.contains(one) &&
        overlap(one.getBoundingClientRect(), other.getBoundingClientRect()),
    ),
  );
  const belowTheFold = fixed.filter(
    (it) =>
      it.matches(".board, .player, .toolbar > *") &&
      !it.closest("dialog") &&
      it.getBoundingClientRect().bottom > innerHeight + 1,
  );
  return [
    ...cut.map((it) => `cut off: ${name(it)}`),
    ...crossed.map((it) => `overlaps: ${name(it)}`),
    ...belowTheFold.map((it) => `below the fold: ${name(it)}`),
  ];
}

/** With `SHOTS`, it also saves a picture in that folder. */
export async function checkFit(page: Page, name: string): Promise<void> {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  expect.soft(await page.evaluate(misfits), name).toEqual([]);
}

/** Holds the page to axe-core and to its window. */
export async function inspect(page: Page, name: string): Promise<void> {
  await checkFit(page, name);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.map(
        ({ id, nodes }) => `${name}: ${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`,
      ),
    )
    .toEqual([]);
}
