// Leads a player through whatever is due: a move, or a step of an opening protocol.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Board } from "../api";
import { range } from "../board/geometry";
import { focusBoard, isUsingKeys } from "../lib/focus";
import { t, tOr } from "../text";
import { dueText, whyText } from "../text/words";
import { Button, Chip } from "./controls";

/** More can be declared, but nobody does. */
const MOST_FIFTHS_SHOWN = 16;

export type Turn = {
  /** For the board. */
  clicks: { onPoint?: (point: string) => void; anyPoint?: boolean };
  /** What is due, with its buttons. */
  prompt: JSX.Element | null;
};

/** `act` is left out while it is not the user's turn. `actor` names whose it is, and `outcome` who has won. */
export function useTurn(
  board: Board | undefined,
  act: ((action: string) => unknown) | undefined,
  { actor, outcome }: { actor?: string; outcome?: string | undefined } = {},
): Turn {
  const [offeringAt, setOfferingAt] = useState<Board>();
  if (!board) return { clicks: {}, prompt: null };
  const { due } = board;
  const isOffering = due.kind === "choose" && offeringAt?.position.moves === board.position.moves;
  const button = (action: string, text: JSX.Element | string) => (
    <Button
      key={action}
      onClick={() => {
        if (isUsingKeys()) focusBoard();
        return act?.(action);
      }}
    >
      {text}
    </Button>
  );
  const buttons: JSX.Element[] = [];
  if (due.kind === "choose") {
    for (const color of ["black", "white"] as const)
      buttons.push(
        button(
          color,
          <>
            <Chip color={color} /> {t(`take.${color}`)}
          </>,
        ),
      );
    if (due.or_add > 0) buttons.push(button("add", t("take.add", { n: due.or_add })));
    if (due.or_offer > 0) {
      buttons.push(
        <Button
          key="offer"
          pressed={isOffering}
          onClick={() => setOfferingAt(isOffering ? undefined : board)}
        >
          {t("take.offer", { n: due.or_offer })}
        </Button>,
      );
    }
  } else if (due.kind === "declare") {
    buttons.push(
      ...range(Math.min(due.most, MOST_FIFTHS_SHOWN)).map((index) =>
        button(`declare ${index + 1}`, `${index + 1}`),
      ),
    );
  } else if (board.may_pass) {
    buttons.push(button("pass", t("take.pass")));
  }
  const about =
    board.is_in_opening &&
    due.kind !== "nothing" &&
    tOr(`about.${board.position.terms.opening}`, "");
  const stone =
    due.kind === "nothing"
      ? due.ending.winner
      : due.kind !== "choose" && due.kind !== "declare" && board.to_move;
  const prompt = (
    <div
      class={`prompt ${due.kind === "nothing" ? "ended" : ""} ${buttons.length === 1 ? "brief" : ""}`}
    >
      {actor && board.is_in_opening && due.kind !== "nothing" && <p class="actor">{actor}</p>}
      {outcome && <p class="outcome">{outcome}</p>}
      <p class="due">
        {stone && <Chip color={stone} />}{" "}
        {isOffering ? t("due.offer", { n: due.or_offer }) : dueText(board)}
      </p>
      <p class="aside">{whyText(board)}</p>
      {act && buttons.length > 0 && <div class={`buttons ${due.kind}`}>{buttons}</div>}
      {board.pairs && (
        <p class="aside">{t("board.pairs", { black: board.pairs[0], white: board.pairs[1] })}</p>
      )}
      {about && <p class="aside">{about}</p>}
    </div>
  );
  if (act && isOffering)
    return { clicks: { onPoint: (point) => act(`offer ${point}`), anyPoint: true }, prompt };
  return {
    clicks: act && due.kind !== "choose" && due.kind !== "declare" ? { onPoint: act } : {},
    prompt,
  };
}
