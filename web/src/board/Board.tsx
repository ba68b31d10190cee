// Draws what it is sent, and reports clicks. It knows no rules.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Board as BoardView, Stone } from "../api";
import { announce } from "../lib/notices";
import { settings } from "../lib/settings";
import { playSound } from "../lib/sound";
import { isEcho } from "../lib/taps";
import { t } from "../text";
import { dueText, sideName } from "../text/words";
import { Ground } from "./Ground";
import { Layout, MARGIN, pointAt, type Turn } from "./geometry";
import { lookOf } from "./look";
import { type Overlay, Overlays } from "./Overlays";
import { Piece } from "./pieces";
import { Stones } from "./Stones";

type Props = Overlay & {
  board: BoardView;
  turn?: Turn;
  /** The page itself tells screen readers what is due. */
  isQuiet?: boolean;
  /** A line of moves, over the position. It hides the overlays. */
  preview?: Stone[] | undefined;
  /** Whatever the settings say. */
  hasNumbers?: boolean;
  onPoint?: ((point: string) => void) | undefined;
  /** Every point may be clicked, and not only those that may be played. */
  anyPoint?: boolean;
  onHover?: (point: string | undefined) => void;
};

/** The point that the mouse is over, that a finger has tapped once, or that the keys have reached. */
type Aim = { point: string; by: "mouse" | "touch" | "keys" };

const DOUBLE_CLICK_MILLISECONDS = 300;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Board(props: Props): JSX.Element {
  const { board, onPoint, anyPoint, onHover } = props;
  const layout = new Layout(board, props.turn ?? 0);
  const look = lookOf(board);
  const [aim, setAim] = useState<Aim>();
  const lastClick = useRef({ point: "", time: 0 });
  const clicks = new Map(board.clicks);
  const landing = (point: string) => (onPoint && anyPoint ? point : onPoint && clicks.get(point));
  const stoneOn = new Map(board.stones.map((stone) => [stone.point, stone]));
  useAnnouncement(board, props.isQuiet);
  // A first tap is for the position that it was made in.
  useEffect(() => setAim((aim) => (aim?.by === "touch" ? undefined : aim)), [board.position.moves]);

  const aimAt = (next: Aim | undefined) => {
    if (next?.point === aim?.point && next?.by === aim?.by) return;
    setAim(next);
    onHover?.(next?.point);
  };
  const pointUnder = (event: MouseEvent) => {
    const matrix = (event.currentTarget as HTMLElement).querySelector("svg")?.getScreenCTM();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix?.inverse());
    return layout.pointUnder(x, y);
  };
  // An empty point that may not be played is sent too, so that the answer says why not.
  const isSent = (point: string) =>
    onPoint && (anyPoint || clicks.has(point) || (clicks.size > 0 && !stoneOn.has(point)));
  const choose = (point: string) => isSent(point) && onPoint?.(point);
  const onPointerUp = (event: PointerEvent) => {
    const point = pointUnder(event);
    if (!point || event.button !== 0 || isEcho(event)) return;
    const isAimed =
      aim?.by === "touch" &&
      (aim.point === point || (landing(point) && landing(aim.point) === landing(point)));
    if (event.pointerType === "touch" && !isAimed) return aimAt({ point, by: "touch" });
    if (event.pointerType === "touch") aimAt(undefined);
    const isRepeat =
      lastClick.current.point === point &&
      event.timeStamp - lastClick.current.time < DOUBLE_CLICK_MILLISECONDS;
    lastClick.current = { point, time: event.timeStamp };
    // Where stones fall, a double click would play two.
    if (isRepeat && board.surface === "rack") return;
    choose(point);
  };
  const reach = (point: string) => {
    const stone = stoneOn.get(point);
    const empty = t(board.fouls.includes(point) ? "board.foul" : "board.empty");
    aimAt({ point, by: "keys" });
    announce(`${point}, ${stone ? sideName(stone.color, board) : empty}`);
  };
  const cursor = aim?.point ?? board.last[0] ?? pointAt(board.width >> 1, board.height >> 1);
  const onKeyDown = (event: KeyboardEvent) => {
    const [x, y] = layout.centre(cursor);
    const arrow = ARROWS[event.key];
    if (arrow && !event.altKey) reach(layout.pointUnder(x + arrow[0], y + arrow[1]) ?? cursor);
    else if (event.key === "Enter" || event.key === " ") event.repeat || choose(cursor);
    else if (event.key === "Escape") (event.currentTarget as HTMLElement).blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const ghost = aim && !anyPoint && landing(aim.point);
  const boxWidth = layout.width + 2 * MARGIN;
  const boxHeight = layout.height + 2 * MARGIN;
  return (
    <div
      class={`board ${look} on-${board.surface} ${aim && landing(aim.point) ? "clickable" : ""}`}
      style={{ "--ratio": boxWidth / boxHeight }}
      role="application"
      aria-label={t("board.label")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is played with the keys
      tabIndex={0}
      onKeyDown={onKeyDown}
      onFocus={() => reach(cursor)}
      onBlur={() => aim?.by === "keys" && aimAt(undefined)}
      onMouseDown={(event) => {
        // A click leaves the arrow keys to the list of moves.
        event.preventDefault();
        (document.activeElement as HTMLElement | null)?.blur();
      }}
      onPointerMove={(event) => {
        const point = pointUnder(event);
        if (event.pointerType !== "touch") aimAt(point ? { point, by: "mouse" } : undefined);
      }}
      onPointerLeave={() => aim?.by === "mouse" && aimAt(undefined)}
      onPointerUp={onPointerUp}
    >
      <svg
        viewBox={`${-MARGIN} ${-MARGIN} ${boxWidth} ${boxHeight}`}
        aria-hidden="true"
        data-size={`${board.width}x${board.height}`}
      >
        <Ground layout={layout} look={look} />
        {onPoint && <Zone board={board} layout={layout} />}
        {aim && aim.by !== "mouse" && <Crosshair point={ghost || aim.point} layout={layout} />}
        <Stones
          board={board}
          layout={layout}
          preview={props.preview}
          hasNumbers={(props.hasNumbers || settings.value.numbers) && !props.preview}
        />
        {ghost && !stoneOn.has(ghost) && (
          <g class={`ghost ${board.to_move}`} transform={layout.at(ghost)}>
            <Piece color={board.to_move} isPaper={look === "paper"} />
          </g>
        )}
        {!props.preview && <Overlays {...props} layout={layout} />}
      </svg>
      {aim?.by === "touch" && isSent(aim.point) && (
        <p class={`tap-again ${2 * layout.centre(aim.point)[1] < layout.height ? "below" : ""}`}>
          {t("board.tapAgain", { point: ghost || aim.point })}
        </p>
      )}
    </div>
  );
}

/** For screen readers; and a sound, when the position has grown. */
function useAnnouncement(board: BoardView, isQuiet = false): void {
  const { start, moves } = board.position;
  const before = useRef(moves);
  useEffect(() => {
    const last = board.stones.find((stone) => stone.point === board.last[0]);
    const parts = [
      last && `${sideName(last.color, board)} ${last.point}`,
      board.captured.length > 0 && t("board.captured", { points: board.captured.join(", ") }),
      !isQuiet && dueText(board),
    ];
    announce(parts.filter(Boolean).join(". "));
    if (moves.length > before.current.length) playSound("stone");
    before.current = moves;
  }, [start, moves, board.due.kind]);
}

/** Shades what lies outside the square that an opening asks for, or inside the one that it forbids. */
function Zone({
  board: { due },
  layout,
}: {
  board: BoardView;
  layout: Layout;
}): JSX.Element | null {
  const { width, height } = layout;
  const side = due.kind === "place" ? due.within || due.outside : 0;
  if (due.kind !== "place" || side === 0) return null;
  const square = `M${(width - side) / 2} ${(height - side) / 2}h${side}v${side}h${-side}Z`;
  return <path class="zone" d={due.within ? `M0 0H${width}V${height}H0Z${square}` : square} />;
}

function Crosshair({ point, layout }: { point: string; layout: Layout }): JSX.Element {
  const [x, y] = layout.centre(point);
  return (
    <g class="crosshair">
      <path d={`M${x} 0V${layout.height}M0 ${y}H${layout.width}`} />
      <rect x={x - 0.55} y={y - 0.55} width="1.1" height="1.1" rx="0.2" />
    </g>
  );
}
