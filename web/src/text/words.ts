// The referee's facts, in words.

import type { Board, Ending, Side, Terms } from "../api";
import { coordinates, isPoint } from "../board/geometry";
import { lookOf } from "../board/look";
import { t, tOr } from ".";

export function other(side: Side): Side {
  return side === "black" ? "white" : "black";
}

type Surface = Pick<Board, "surface">;

/** On paper the colours are X and O. */
function onPaper(side: Side, board: Surface): string {
  return lookOf(board) === "paper" ? ` (${side === "black" ? "X" : "O"})` : "";
}

export function sideName(side: Side, board: Surface = { surface: "lines" }): string {
  return t(side) + onPaper(side, board);
}

/** A side's name as a part of a text, where a language may give it an article. */
export function inSentence(side: Side, board: Surface = { surface: "lines" }): string {
  return t(`side.${side}`) + onPaper(side, board);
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

/** Actions with spaces between them. */
export function actionsName(actions: string): string {
  return actions.split(" ").map(actionName).join(" ");
}

/** With its number; a step of an opening has none of its own. */
export function moveName({ number, point }: { number: number; point: string }): string {
  return isPoint(point) || point === "pass" ? `${number}. ${actionName(point)}` : actionName(point);
}

function endingText({ winner, reason }: Ending, board: Board): string {
  if (reason === "agreement") return t("ending.agreement");
  return winner ? t(`ending.${reason}`, { side: inSentence(winner, board) }) : t("ending.draw");
}

/** A stone may make two rows at once. */
function rowLength(row: string[]): number {
  const lines = row
    .map(coordinates)
    .flatMap(([x, y]) => [`x${x}`, `y${y}`, `+${x + y}`, `-${x - y}`]);
  return Math.max(...lines.map((line) => lines.filter((other) => other === line).length));
}

/** What on the board has ended the game, where the result alone does not say it. */
export function whyText({ due, row, foul, stones, width, height, position }: Board): string {
  if (due.kind !== "nothing") return "";
  if (foul) return t(`why.${foul.kind}`);
  if (due.ending.reason === "row") return t("why.row", { n: rowLength(row) });
  if (due.ending.reason !== "rule" || due.ending.winner) return "";
  if (stones.length === width * height) return t("why.full");
  return position.moves.endsWith("pass pass") ? t("why.passes") : "";
}

export function dueText(board: Board): string {
  const { due, to_move } = board;
  const side = inSentence(to_move, board);
  switch (due.kind) {
    case "nothing":
      return endingText(due.ending, board);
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
