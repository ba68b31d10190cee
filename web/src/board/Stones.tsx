import type { JSX } from "preact";
import type { Board, Stone } from "../api";
import { isPoint, type Layout } from "./geometry";
import { lookOf } from "./look";
import { Label, Piece } from "./pieces";

type Props = { board: Board; layout: Layout; preview: Stone[] | undefined; hasNumbers: boolean };

export function Stones({ board, layout, preview, hasNumbers }: Props): JSX.Element {
  const isPaper = lookOf(board) === "paper";
  const marked = new Set(preview ? [] : board.marks.map(([point]) => point));
  const fouling = new Set(board.foul?.rows.flat());
  const stone = ({ point, color, number }: Stone) => {
    const isLast = board.last.includes(point);
    const isNumbered = hasNumbers && number > 0 && !marked.has(point);
    const kinds = [
      "stone",
      color,
      isLast && "last",
      (isNumbered || marked.has(point)) && "written",
    ];
    return (
      <g
        key={point}
        class={kinds.filter(Boolean).join(" ")}
        transform={layout.at(point)}
        data-point={point}
      >
        {board.row.includes(point) && <circle class="row" r="0.55" />}
        {fouling.has(point) && <circle class="fouling" r="0.55" />}
        <Piece color={color} isPaper={isPaper} />
        {isNumbered ? (
          <Label text={`${number}`} />
        ) : (
          isLast && !marked.has(point) && <circle class="dot" r="0.11" />
        )}
      </g>
    );
  };
  return (
    <g>
      {board.stones.map(stone)}
      {board.foul?.rows.map((row) => (
        <path key={row.join()} class="foul-row" d={layout.through(row)} />
      ))}
      {preview
        ?.filter(({ point }) => isPoint(point))
        .map(({ point, color, number }) => (
          <g
            key={`${point} ${number}`}
            class={`preview written ${color}`}
            transform={layout.at(point)}
          >
            <Piece color={color} isPaper={isPaper} />
            <Label text={`${number}`} />
          </g>
        ))}
    </g>
  );
}
