import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TreeNode } from "../../api";
import { Board } from "../../board/Board";
import { useCall } from "../../lib/calls";
import { openPosition } from "../../lib/place";
import { USUAL_TERMS } from "../../lib/settings";
import { Button, Segments } from "../../parts/controls";
import { MoveTree } from "../../parts/MoveTree";
import { Loading, Stage } from "../../parts/Stage";
import { type Step, Stepper, stepFrom } from "../../parts/Stepper";
import { useTurn } from "../../parts/turn";
import { t } from "../../text";
import { EXAMPLE } from "./lessons";
import { Topics } from "./Topics";

/** A node's id is the number of its move. */
function treeOf(moves: string[]): TreeNode[] {
  return ["", ...moves].map((action, id) => ({
    id,
    action,
    number: id,
    color: id === 0 ? null : id % 2 ? "black" : "white",
    actor: null,
    comment: "",
    children: id < moves.length ? [id + 1] : [],
    has_more: false,
  }));
}

export function Example(): JSX.Element {
  const [line, setLine] = useState(0);
  const [count, setCount] = useState(EXAMPLE.start.length);
  const all = [...EXAMPLE.start, ...(EXAMPLE.lines[line] ?? [])];
  const tree = treeOf(all);
  const position = (count: number) => ({
    terms: USUAL_TERMS,
    start: "",
    moves: all.slice(0, count).join(" "),
  });
  const board = useCall("look", { position: position(count), action: null }).earlier;
  const turn = useTurn(board, undefined);
  const chooseLine = (next: number) => {
    setLine(next);
    setCount(EXAMPLE.start.length + 1);
  };
  const step = (step: Step) =>
    step === "above" || step === "below"
      ? chooseLine(Number(step === "below"))
      : setCount((count) => stepFrom(tree, count, step) ?? count);
  if (!board) return <Loading />;
  return (
    <Stage
      board={<Board board={board} hasNumbers />}
      toolbar={
        <>
          <span class="counter">{`${count} / ${all.length}`}</span>
          <Stepper onStep={step} />
        </>
      }
    >
      <article class="card example grows">
        <Topics shown="example" />
        <p>{t("example.about")}</p>
        <p>{t("example.lines")}</p>
        <Segments
          label={t("example.line")}
          value={line}
          options={EXAMPLE.lines.map((moves, index) => [index, `22. ${moves[0]}`])}
          onChange={chooseLine}
        />
        {turn.prompt}
        <MoveTree nodes={tree} current={count} seatName={() => ""} onGo={setCount} />
        <Button onClick={() => openPosition(position(all.length), "review")}>
          {t("review.start")}
        </Button>
      </article>
    </Stage>
  );
}
