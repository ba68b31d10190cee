import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connection, startAnew } from "../lib/connection";
import { useStore } from "../lib/store";
import { t } from "../text";
import { Button } from "./controls";

const PATIENCE_MILLISECONDS = 5000;

type Props = {
  kind?: string;
  players?: ComponentChildren;
  board: ComponentChildren;
  /** It never moves, and is always in view. */
  toolbar?: ComponentChildren;
  /** The panels, which scroll. */
  children: ComponentChildren;
};

/** A board, with all that goes beside or below it. */
export function Stage({ kind = "", players, board, toolbar, children }: Props): JSX.Element {
  return (
    <div class={`stage ${kind}`}>
      {players && <div class="players">{players}</div>}
      <div class="board-area">{board}</div>
      <div class="panels">{children}</div>
      {toolbar && <div class="toolbar">{toolbar}</div>}
    </div>
  );
}

/** After a while it offers to ask again, since a part of the site may not have come. */
export function Loading({ text = t("loading") }: { text?: string }): JSX.Element {
  const [isLate, setIsLate] = useState(false);
  const { isLost } = useStore(connection);
  useEffect(() => {
    const timer = setTimeout(() => setIsLate(true), PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="waiting">
      <p>{text}</p>
      {isLate && !isLost && <Button onClick={startAnew}>{t("tryAgain")}</Button>}
    </div>
  );
}
