// The user's own lines: marking them, drilling them, and where a game has left them.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type {
  Board as BoardView,
  DrillView,
  LineChange,
  LineEntry,
  Source,
  StudyView,
} from "../../../api";
import { Board } from "../../../board/Board";
import { pointOf, type Turn } from "../../../board/geometry";
import { useCall, useView } from "../../../lib/calls";
import { changes } from "../../../lib/changes";
import { call } from "../../../lib/connection";
import { complain } from "../../../lib/notices";
import { openPosition } from "../../../lib/place";
import { useStore } from "../../../lib/store";
import { Button, IconButton } from "../../../parts/controls";
import { Loading, Stage } from "../../../parts/Stage";
import { useTurn } from "../../../parts/turn";
import { t } from "../../../text";
import { actionName, actionsName, moveName, termsName } from "../../../text/words";

/** Under an opening protocol a seat has no colour of its own. */
function seatName(seat: number, { opening }: { opening: string }): string {
  if (opening === "none") return t(seat ? "white" : "black");
  return t(seat ? "play.second" : "play.first");
}

function useLines(): LineEntry[] {
  return useCall("repertoire", { change: null }, useStore(changes.book)).earlier ?? [];
}

export function Repertoire({
  board: { position },
  onDrill,
}: {
  board: BoardView;
  onDrill: (line: number) => void;
}): JSX.Element {
  const lines = useLines();
  const change = (change: LineChange) => call("repertoire", { change }).catch(complain);
  const [first] = lines;
  return (
    <>
      <p class="aside">{t("repertoire.about")}</p>
      <div class="buttons">
        {[0, 1].map((seat) => (
          <Button
            key={seat}
            disabled={position.moves === ""}
            onClick={() => change({ kind: "mark", position, seat })}
          >
            {t("repertoire.mark", { name: seatName(seat, position.terms) })}
          </Button>
        ))}
      </div>
      {first && (
        <Button kind="primary" onClick={() => onDrill(first.id)}>
          {t("repertoire.drill", { n: lines.filter((line) => line.is_due).length })}
        </Button>
      )}
      <ul class="games own-lines">
        {lines.map(({ id, position, seat }) => (
          <li key={id}>
            <button type="button" class="game" onClick={() => openPosition(position)}>
              <span>{actionsName(position.moves)}</span>
              <span class="aside">{`${seatName(seat, position.terms)} · ${termsName(position.terms)}`}</span>
            </button>
            <IconButton
              icon="close"
              label={t("repertoire.remove")}
              onClick={() => change({ kind: "remove", id })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

/** One line after another, in the order in which they fall due. */
export function Drill({
  first,
  turn,
  onClose,
}: {
  first: number;
  turn: Turn;
  onClose: () => void;
}): JSX.Element {
  const lines = useLines();
  const [view, enqueue] = useView<DrillView>();
  const [isClean, setIsClean] = useState(true);
  const begin = (id: number) =>
    enqueue(() => call("drill", { id, step: null })).then(() => setIsClean(true));
  useEffect(() => void begin(first), []);
  const answer = (action: string | null) =>
    enqueue(async (now) => {
      if (!now || now !== view) return;
      const step = { done: now.done, action, is_clean: isClean };
      const next = await call("drill", { id: now.id, step });
      if (next.progress === "wrong") setIsClean(false);
      return next;
    });
  const isEnded = view?.progress === "ended";
  const due = useTurn(view?.board, isEnded ? undefined : answer);
  if (!view) return <Loading />;

  const next = lines.find((line) => line.id !== view.id) ?? lines[0];
  const moves = view.expected.map(actionName).join(", ");
  const tone = { asks: "", wrong: "fails", ended: "solved" }[view.progress];
  return (
    <Stage
      board={
        <Board
          board={view.board}
          turn={turn}
          {...due.clicks}
          rings={view.expected.map((action) => ({
            point: pointOf(action),
            tone: "hint",
          }))}
        />
      }
      toolbar={
        <>
          <Button onClick={onClose}>{t("close")}</Button>
          {isEnded && next ? (
            <Button kind="primary" onClick={() => begin(next.id)}>
              {t("drill.next")}
            </Button>
          ) : (
            <Button disabled={view.progress !== "asks"} onClick={() => answer(null)}>
              {t("solution")}
            </Button>
          )}
        </>
      }
    >
      <div class="card drill">
        <h2>{t("drill")}</h2>
        <div class={`prompt ${tone}`} role="status">
          <p>{t(isEnded && !isClean ? "drill.missed" : `drill.${view.progress}`, { moves })}</p>
        </div>
        {!isEnded && due.prompt}
        <p class="aside">{termsName(view.board.position.terms)}</p>
        <p class="aside">{t("drill.due", { n: lines.filter((line) => line.is_due).length })}</p>
      </div>
    </Stage>
  );
}

/** Where the main line has left the user's lines. */
export function Departures({
  view,
  source,
  onGo,
}: {
  view: StudyView;
  source: Source;
  onGo: (node: number) => void;
}): JSX.Element {
  const found = useCall("departures", { source }, view.version).earlier ?? [];
  return (
    <>
      {found.map(({ seat, node, number, action, is_own, expected }) => (
        <Button key={seat} kind="sentence departure" onClick={() => onGo(node)}>
          {t(expected ? (is_own ? "departure.own" : "departure.opponent") : "departure.end", {
            name: seatName(seat, view.board.position.terms),
            move: moveName({ number, point: action }),
            moves: actionsName(expected),
          })}
        </Button>
      ))}
    </>
  );
}
