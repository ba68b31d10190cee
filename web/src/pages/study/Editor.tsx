import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Board as BoardView, Side, Stone, Terms } from "../../api";
import { Board } from "../../board/Board";
import { coordinates, type Turn } from "../../board/geometry";
import { useCall } from "../../lib/calls";
import { call } from "../../lib/connection";
import { complain } from "../../lib/notices";
import { placeRoute } from "../../lib/place";
import { go } from "../../lib/route";
import { keptStore, useStore } from "../../lib/store";
import { Button, Segments, Select } from "../../parts/controls";
import { Stage } from "../../parts/Stage";
import { TermsFields } from "../../parts/TermsFields";
import { t } from "../../text";
import { sideName } from "../../text/words";
import { AddToSet } from "../puzzles/Sets";

const SIDES: Side[] = ["black", "white"];

type SetUp = { terms: Terms; placed: Stone[]; toMove: Side; pairs: [number, number] };

/** The work in hand, and the position that it began from. */
const kept = keptStore<{ from?: string; setUp?: SetUp }>("editor", "sessionStorage", {});

type Props = { board: BoardView; turn: Turn; onClose: () => void };

/** Any stones may be put anywhere; the referee judges the position when it is opened. */
export function Editor({ board, turn, onClose }: Props): JSX.Element {
  const from = JSON.stringify(board.position);
  const work = useStore(kept);
  const setUp: SetUp = (work.from === from && work.setUp) || {
    terms: board.position.terms,
    placed: board.stones.map((stone) => ({ ...stone, number: 0 })),
    toMove: board.to_move,
    pairs: board.pairs ?? [0, 0],
  };
  const { terms, toMove, pairs } = setUp;
  const change = (part: Partial<SetUp>) => kept.set({ from, setUp: { ...setUp, ...part } });
  const [pen, setPen] = useState<Side | "erase">(board.to_move);
  const [isAdding, setIsAdding] = useState(false);
  const free = { ...terms, opening: "none" };
  const empty = { position: { terms: free, start: "", moves: "" }, action: null };
  // Its size is that of the last terms that made sense.
  const ground = useCall("look", empty, 0, () => {}).earlier ?? board;

  const stones = setUp.placed.filter(
    ({ point }) => coordinates(point)[0] < ground.width && coordinates(point)[1] < ground.height,
  );
  const put = (point: string) => {
    const isSame = stones.some((stone) => stone.point === point && stone.color === pen);
    const placed = stones.filter((stone) => stone.point !== point);
    if (pen !== "erase" && !isSame) placed.push({ point, color: pen, number: 0 });
    change({ placed });
  };
  const lists = SIDES.map((side) =>
    stones.filter((stone) => stone.color === side).map((stone) => stone.point),
  );
  const start = [...lists, toMove, ...(ground.pairs ? [`pairs=${pairs}`] : [])].join("/");
  const isEmpty = stones.length === 0 && toMove === "black";
  const position = isEmpty ? { terms, start: "", moves: "" } : { terms: free, start, moves: "" };
  const open = () =>
    call("look", { position, action: null }).then(
      () => go(placeRoute({ source: { from: "position", position }, turn })),
      complain,
    );
  const cancel = () => {
    kept.set({});
    onClose();
  };
  const plain = { last: [], captured: [], row: [], fouls: [], offers: [], marks: [], arrows: [] };
  const due = { kind: "place" as const, within: 0, outside: 0, is_proposal: false, stones: 1 };
  const sides = SIDES.map((side): [Side, string] => [side, sideName(side, ground)]);
  return (
    <Stage
      board={
        <Board
          board={{ ...ground, ...plain, foul: null, due, stones, to_move: toMove }}
          turn={ground.surface === "rack" ? 0 : turn}
          onPoint={put}
          anyPoint
        />
      }
      toolbar={
        <>
          <Button onClick={cancel}>{t("cancel")}</Button>
          <Button kind="primary" onClick={open}>
            {t("analyse")}
          </Button>
        </>
      }
    >
      <div class="card">
        <h2>{t("editor")}</h2>
        <Segments<Side | "erase">
          label={t("editor.pen")}
          value={pen}
          options={[...sides, ["erase", t("mark.erase")]]}
          onChange={setPen}
        />
        <TermsFields
          terms={terms}
          onChange={(terms) => change({ terms })}
          hasOpening={stones.length === 0}
        />
        <div class="fields">
          <Select
            label={t("editor.toMove")}
            value={toMove}
            options={sides}
            onChange={(toMove) => change({ toMove })}
          />
          {ground.pairs &&
            SIDES.map((side, index) => (
              <Select
                key={side}
                label={t("editor.pairs", { side: t(`side.${side}`) })}
                value={pairs[index] ?? 0}
                options={[0, 1, 2, 3, 4].map((count) => [count, `${count}`])}
                onChange={(count) =>
                  change({ pairs: index === 0 ? [count, pairs[1]] : [pairs[0], count] })
                }
              />
            ))}
        </div>
        <div class="buttons">
          <Button onClick={() => change({ placed: [], toMove: "black" })}>
            {t("editor.clear")}
          </Button>
          <Button disabled={stones.length === 0} onClick={() => setIsAdding(true)}>
            {t("set.add")}
          </Button>
        </div>
      </div>
      {isAdding && <AddToSet position={position} onClose={() => setIsAdding(false)} />}
    </Stage>
  );
}
