// A game in play, at one screen or over a host: its players, its board, what is due, and its moves.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Board as BoardView, ClockFaces, TreeNode } from "../api";
import { Board } from "../board/Board";
import type { Ring } from "../board/Overlays";
import { useCall } from "../lib/calls";
import { playSound } from "../lib/sound";
import { t } from "../text";
import { boardName, other } from "../text/words";
import { Clock } from "./Clock";
import { Button, Chip } from "./controls";
import { MoveTree } from "./MoveTree";
import { Stage } from "./Stage";
import { Stepper, stepFrom } from "./Stepper";
import { useTurn } from "./turn";

type Props = {
  game: { board: BoardView; moves: TreeNode[]; clocks: ClockFaces | null };
  /** The user's, unless both are, or neither. */
  seat: number | null;
  seatName: (seat: number) => string;
  /** Beside a player's name. */
  seatNote?: (seat: number) => ComponentChildren;
  /** Left out while it is not the user's turn. */
  onAction: ((action: string) => Promise<unknown>) | undefined;
  onFlag: () => void;
  rings?: Ring[] | undefined;
  /** In place of what is due, while the game is not in play. */
  instead?: JSX.Element | false;
  /** Above what is due: something that waits for an answer. */
  urgent?: ComponentChildren;
  /** When it changes, the top of the panels comes into view. */
  news?: string;
  /** Beside the step buttons. */
  toolbar: ComponentChildren;
  /** Below what is due. */
  children: ComponentChildren;
};

function outcome({ due, black_seat }: BoardView, { seat, seatName }: Props): string | undefined {
  if (due.kind !== "nothing" || !due.ending.winner || black_seat === null) return undefined;
  const winner = due.ending.winner === "black" ? black_seat : 1 - black_seat;
  if (seat === null) return t("ending.won", { name: seatName(winner) });
  return t(winner === seat ? "ending.youWon" : "ending.youLost");
}

export function Table(props: Props): JSX.Element {
  const { game, seat, seatName, onAction } = props;
  const { board, moves, clocks } = game;
  const last = moves.length - 1;
  const isOver = board.due.kind === "nothing";
  // The earlier node that is looked at. A new move brings the game back.
  const [looking, setLooking] = useState<{ node: number; during: string }>();
  const node = looking?.during === board.position.moves ? looking.node : last;
  const goTo = (node: number) => setLooking({ node, during: board.position.moves });
  const actions = moves.slice(1, node + 1).map(({ action }) => action);
  const position = { ...board.position, moves: actions.join(" ") };
  const looked = useCall("look", node < last ? { position, action: null } : undefined);
  const earlier =
    node < last && (looked.reply ?? (looked.earlier && node < last - 1 ? looked.earlier : board));
  const turn = useTurn(board, onAction, {
    actor: seatName(board.actor),
    outcome: outcome(board, props),
  });
  const top = useRef<HTMLDivElement>(null);
  useEffect(
    () => top.current?.parentElement?.scrollTo({ top: 0 }),
    [props.news, board.due.kind, node < last],
  );
  const wasOver = useRef(isOver);
  useEffect(() => {
    if (isOver && !wasOver.current) playSound("end");
    wasOver.current = isOver;
  }, [isOver]);

  const player = (own: number) => {
    const color = board.black_seat === null ? null : board.black_seat === 0 ? "black" : "white";
    const held = color && own === 1 ? other(color) : color;
    const isActive = !isOver && !props.instead && board.actor === own;
    return (
      <div key={own} class={`player ${isActive ? "active" : ""}`}>
        <Chip color={held} />
        <span class="unseen">{t(held ?? "play.undecided")}</span>
        <span class="name">{seatName(own)}</span>
        {props.seatNote?.(own)}
        {clocks && <Clock faces={clocks} seat={own} onFlag={props.onFlag} />}
      </div>
    );
  };
  return (
    <Stage
      players={(seat === 1 ? [1, 0] : [0, 1]).map(player)}
      board={
        <Board
          board={earlier || board}
          isQuiet={Boolean(props.instead)}
          {...(!earlier && { ...turn.clicks, rings: props.rings })}
        />
      }
      toolbar={
        <>
          {props.toolbar}
          <Stepper onStep={(step) => goTo(stepFrom(moves, node, step) ?? node)} />
        </>
      }
    >
      <div class="card" ref={top}>
        {props.urgent}
        {earlier ? (
          <div class="prompt earlier">
            <p class="due">{t("play.earlier")}</p>
            <Button onClick={() => goTo(last)}>{t("play.return")}</Button>
          </div>
        ) : (
          props.instead || turn.prompt
        )}
        {props.children}
      </div>
      <div class="card grows">
        <p class="heading">{boardName(board)}</p>
        <MoveTree nodes={moves} current={node} seatName={seatName} onGo={goTo} />
      </div>
    </Stage>
  );
}
