// All that is drawn over the stones. The legend draws the same pieces.

import type { JSX } from "preact";
import type { Board, Side } from "../api";
import { isPoint, type Layout } from "./geometry";
import { lookOf } from "./look";
import { CROSS, Label, Mark, NO_ENTRY } from "./pieces";

/** A value on a point, such as a win rate. Of two on one point, the later is drawn. */
export type Spot = {
  point: string;
  text: string;
  tone: "best" | "good" | "poor" | "won" | "lost" | "kept";
};
/** A ring around a point. */
export type Ring = { point: string; tone: "hint" | "holds" | "chosen" | "fault" | "threat" };
/** A move that follows in the tree. */
export type NextMove = { point: string; color: Side; isMain: boolean };

export type Overlay = {
  spots?: Spot[];
  rings?: Ring[];
  /** Where a side would make a three, a four or a five. */
  shapes?: [string, Side, number][];
  next?: NextMove[];
  /** The threes and fours of a threat. */
  rows?: string[][];
};

/** Only a live value is a disc, so that no other can pass for a stone. */
export function SpotPiece({ text, tone }: Omit<Spot, "point">): JSX.Element {
  return (
    <>
      {tone === "kept" ? (
        <rect x="-0.36" y="-0.24" width="0.72" height="0.48" rx="0.08" />
      ) : (
        <circle r="0.41" />
      )}
      <Label text={text} size={0.38} />
    </>
  );
}

export function NextPiece({ color, isMain }: Omit<NextMove, "point">): JSX.Element {
  return <circle class={`next ${color} ${isMain ? "main" : ""}`} r="0.15" />;
}

export function ShapePiece({ color, length }: { color: Side; length: number }): JSX.Element {
  return (
    <g class={`shape ${color} of-${length}`}>
      <rect x="-0.2" y="-0.2" width="0.4" height="0.4" rx="0.1" />
      <Label text={`${length}`} size={0.3} />
    </g>
  );
}

function Arrow({ ends, layout }: { ends: [string, string]; layout: Layout }): JSX.Element {
  const [x, y] = layout.centre(ends[0]);
  const [toX, toY] = layout.centre(ends[1]);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return (
    <path
      class="arrow"
      d={`M0 0H${Math.hypot(toX - x, toY - y)}m-.34 -.24l.34 .24l-.34 .24`}
      transform={`translate(${x} ${y}) rotate(${degrees})`}
    />
  );
}

export function Overlays({
  board,
  layout,
  spots = [],
  rings = [],
  shapes = [],
  next = [],
  rows = [],
}: Overlay & { board: Board; layout: Layout }): JSX.Element {
  const colorOn = (point: string) => board.stones.find((stone) => stone.point === point)?.color;
  const marked = new Set([...board.marks.map(([point]) => point), ...board.offers]);
  const shown = new Map(
    spots
      .filter(({ point }) => isPoint(point) && !marked.has(point))
      .map((spot) => [spot.point, spot]),
  );
  const aside = (point: string) =>
    marked.has(point) || shown.has(point) ? "translate(.33 -.33) scale(.85)" : "";
  return (
    <g>
      {board.captured.map((point) => (
        <circle key={point} class="captured" r="0.36" transform={layout.at(point)} />
      ))}
      {board.fouls.map((point) => (
        <path
          key={point}
          class="foul"
          d={lookOf(board) === "paper" ? NO_ENTRY : CROSS}
          transform={layout.at(point)}
        />
      ))}
      {board.offers.map((point, index) => (
        <g key={point} class="offer" transform={layout.at(point)} data-point={point}>
          <circle r="0.4" />
          <Label text={`${index + 1}`} />
        </g>
      ))}
      {[...shown.values()].map(({ point, ...spot }) => (
        <g key={point} class={`spot ${spot.tone}`} transform={layout.at(point)} data-point={point}>
          <SpotPiece {...spot} />
        </g>
      ))}
      {shapes.map(([point, color, length]) => (
        <g
          key={`${point} ${color}`}
          transform={`${layout.at(point)} translate(${color === "black" ? "-.3 -.3" : ".3 .3"})`}
        >
          <ShapePiece color={color} length={length} />
        </g>
      ))}
      {board.marks.map(([point, sign]) => (
        <g
          key={`${point} ${sign.shape}`}
          class={`mark on-${colorOn(point) ?? "ground"}`}
          transform={layout.at(point)}
        >
          {!colorOn(point) && <circle class="clearing" r="0.36" />}
          <Mark sign={sign} />
        </g>
      ))}
      {next.map(({ point, ...move }) => (
        <g key={point} transform={`${layout.at(point)} ${aside(point)}`} data-next={point}>
          <NextPiece {...move} />
        </g>
      ))}
      {board.arrows.map((ends) => (
        <Arrow key={ends.join()} ends={ends} layout={layout} />
      ))}
      {rows.map((row) => (
        <path key={row.join()} class="threat-row" d={layout.through(row)} />
      ))}
      {rings
        .filter(({ point }) => isPoint(point))
        .map(({ point, tone }) => (
          <circle
            key={`${point} ${tone}`}
            class={`ring ${tone}`}
            r="0.46"
            transform={layout.at(point)}
          />
        ))}
    </g>
  );
}
