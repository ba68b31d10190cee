// The server's facts, in words.

import type { Board, Ending, Side, Terms } from "../api";
import { settings } from "../lib/settings";
import { t, tOr } from ".";

export function other(side: Side): Side {
  return side === "black" ? "white" : "black";
}

/** On paper the colours are X and O. */
export function sideName(side: Side): string {
  return settings.value.style === "paper"
    ? `${t(side)} (${side === "black" ? "X" : "O"})`
    : t(side);
}

export function percent(rate: number): string {
  return `${Math.round(100 * rate)}%`;
}

export function termsName({ rules, size, opening }: Terms): string {
  const [name = "", ...modifiers] = rules.split("+");
  const parts = [
    tOr(`rules.${name}`, name),
    ...modifiers.map((word) => tOr(`modifier.${word}`, word)),
    size.replace("x", "×"),
  ];
  if (opening !== "none") parts.push(tOr(`opening.${opening}`, opening));
  return parts.filter(Boolean).join(" · ");
}

/** A board's terms, and the name of its opening. */
export function boardName({ position, opening_name: name }: Board): string {
  return [termsName(position.terms), name && tOr(`opening.${name}`, name)]
    .filter(Boolean)
    .join(" · ");
}

/** A point stays as it is; a step of an opening is translated. */
export function actionName(action: string): string {
  const [word = "", ...rest] = action.split(" ");
  return [tOr(`step.${word}`, word), ...rest].join(" ");
}

export function endingText({ winner, reason }: Ending): string {
  if (reason === "agreement") return t("ending.agreement");
  return winner ? t(`ending.${reason}`, { side: sideName(winner) }) : t("ending.draw");
}

export function dueText({ due, to_move }: Board): string {
  const side = sideName(to_move);
  switch (due.kind) {
    case "nothing":
      return endingText(due.ending);
    case "place": {
      const what = t(
        due.is_proposal ? `due.propose.${to_move}` : due.stones > 1 ? "due.stones" : "due.move",
        { side, n: due.stones },
      );
      if (due.within === 1) return t("due.centre", { what });
      if (due.within > 1) return t("due.within", { what, n: due.within });
      return due.outside > 0 ? t("due.outside", { what, n: due.outside }) : what;
    }
    case "break-five":
      return t("due.breakFive", { side });
    case "answer-threes":
      return t("due.answerThrees", { side, n: due.stones });
    case "choose":
      return t("due.choose", { side });
    case "declare":
      return t("due.declare");
    case "offer":
      return t("due.offer", { n: due.left });
    case "keep":
      return t("due.keep");
  }
}
