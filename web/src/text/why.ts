// What is wrong with a move, in words and on the board.

import type { Side, Why } from "../api";
import type { Overlay } from "../board/Overlays";
import { t, tOr } from ".";
import { inSentence, other } from "./words";

/** `mover` is the colour that made the move. */
export function faultText({ kind, threat }: Why, mover: Side): string {
  if (kind !== "allows" && kind !== "misses") return t(`fault.${kind}`);
  const [motif, point = ""] = threat ?? [];
  const values = { point, side: inSentence(kind === "allows" ? mover : other(mover)) };
  return tOr(`${kind}.${motif}`, t(`${kind}.threats`, values), values);
}

/** The rows that the winning move makes, and its point. */
export function faultOverlay(
  why: Why | null | undefined,
): Required<Pick<Overlay, "rows" | "rings">> {
  if (!why?.threat) return { rows: [], rings: [] };
  const [, point, rows] = why.threat;
  return { rows, rings: [{ point, tone: "threat" }] };
}
