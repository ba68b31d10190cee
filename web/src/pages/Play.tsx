import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Command, GameView, NewGame } from "../api";
import { Board, focusBoard, isUsingKeys } from "../board/Board";
import { useCall, useReconnections, useView } from "../lib/calls";
import { OwnVersions, useChanges } from "../lib/changes";
import { openStudy } from "../lib/files";
import { complain } from "../lib/notices";
import { go, replaceLater } from "../lib/route";
import { type Settings, settings, USUAL_TERMS } from "../lib/settings";
import { call, isRefusal } from "../lib/socket";
import { Button, Chip } from "../parts/controls";
import { MoveTree } from "../parts/MoveTree";
import { useTurn } from "../parts/turn";
import { t } from "../text";
import { actionName, boardName } from "../text/words";
import { Clock } from "./Clock";
import { NewGameDialog } from "./NewGameDialog";

let startedByKeys = false;

/** Against a friend, `engine_begins` says that the second player does. */
function start(game: Settings["game"]): Promise<GameView> {
  const engine = t("play.engineName", { n: game.level ?? 0 });
  const people: NewGame["names"] = [t("play.first"), t("play.second")];
  const names: NewGame["names"] = game.engine_begins
    ? [engine, t("play.you")]
    : [t("play.you"), engine];
  if (game.engine_begins) people.reverse();
  startedByKeys = isUsingKeys();
  return call("newGame", { ...game, names: game.level === null ? people : names });
}

/** Without an id, or with one that is gone, a game starts on the last terms. */
export function Play({ id }: { id: number | undefined }): JSX.Element | null {
  const [view, enqueue] = useView<GameView>();
  const [showsDialog, setShowsDialog] = useState(false);
  const [hintNode, setHintNode] = useState<number>();
  const [isResigning, setIsResigning] = useState(false);
  const reconnections = useReconnections();
  const versions = useRef(new OwnVersions()).current;
  const load = (id: number) => {
    const replace = replaceLater();
    return call("game", { id, version: 0, command: null }).catch((cause) =>
      isRefusal(cause, "missing") ? void replace("play") : Promise.reject(cause),
    );
  };
  const refresh = (version = Infinity) =>
    enqueue((view) => (id !== undefined && (view?.version ?? -1) < version ? load(id) : undefined));
  useChanges(id, refresh);
  const act = (command: Command) =>
    enqueue((now) => {
      // A click that waited behind another must not be played once it is the engine's turn.
      if (!view || (command.kind === "play" && now?.is_engines_turn)) return undefined;
      return versions.edit(view.version, (version) =>
        call("game", { id: view.id, version, command }),
      );
    });

  useEffect(() => {
    const [{ game }, replace] = [settings.value, replaceLater()];
    if (id === undefined) {
      start(game)
        .catch(() => start({ ...game, terms: USUAL_TERMS }))
        .then((fresh) => replace(`play/${fresh.id}`), complain);
      return;
    }
    void refresh();
  }, [reconnections]);

  const isOver = view?.board.due.kind === "nothing";
  const mayAct = view && !isOver && !view.is_engines_turn;
  const hint = useCall(
    "hint",
    mayAct && hintNode === view.node ? { position: view.board.position } : undefined,
  ).reply;
  const nameOf = (seat: number) => {
    if (view?.engine_seat === null)
      return t((seat === 0) !== view.settings.engine_begins ? "play.first" : "play.second");
    return seat === view?.engine_seat
      ? t("play.engineName", { n: view.settings.level ?? 0 })
      : t("play.you");
  };
  const play = (action: string) => act({ kind: "play", action });
  const turn = useTurn(view?.board, mayAct ? play : undefined, view && nameOf(view.board.actor));
  useEffect(() => setIsResigning(false), [view?.node, view?.id, isOver]);
  useEffect(() => void (view && startedByKeys && focusBoard()), [view?.id]);
  if (!view) return null;

  const { board, clocks, settings: own } = view;
  const begin = (game: Settings["game"]) => start(game).then((fresh) => go(`play/${fresh.id}`));
  const player = (seat: number) => (
    <div class={`player ${!isOver && board.actor === seat ? "active" : ""}`}>
      <Chip color={board.black_seat === seat ? "black" : "white"} />
      <span class="unseen">{t(board.black_seat === seat ? "black" : "white")}</span>
      <span class="name">{nameOf(seat)}</span>
      {view.is_engines_turn && seat === view.engine_seat && (
        <span class="thinking">{t("play.thinking")}</span>
      )}
      {clocks && <Clock faces={clocks} seat={seat} onFlag={() => refresh()} />}
    </div>
  );
  const near = view.engine_seat === 0 ? 1 : 0;
  return (
    <div class="stage">
      <Board
        board={board}
        {...turn.clicks}
        rings={hint?.map((action) => ({ point: action.split(" ").at(-1) ?? "", tone: "hint" }))}
      />
      <div class="side">
        <div class="card">
          {player(1 - near)}
          {player(near)}
          {turn.prompt}
          {!isOver && view.draw_offer !== null && (
            <p class="hint">{t("play.drawOffered", { name: nameOf(view.draw_offer) })}</p>
          )}
          {hint && (
            <p class="hint">{t("play.hintIs", { moves: hint.map(actionName).join(", ") })}</p>
          )}
          <div class="buttons">
            {isOver && (
              <>
                <Button
                  kind="primary"
                  onClick={() => openStudy({ from: "game", id: view.id }, "/review")}
                >
                  {t("review.start")}
                </Button>
                <Button
                  onClick={() =>
                    begin({ ...own, engine_begins: !own.engine_begins }).catch(complain)
                  }
                >
                  {t("play.rematch")}
                </Button>
              </>
            )}
            <Button disabled={!view.may_undo} onClick={() => act({ kind: "undo" })}>
              {t("play.undo")}
            </Button>
            <Button disabled={!view.may_redo} onClick={() => act({ kind: "redo" })}>
              {t("play.redo")}
            </Button>
            {!isOver && (
              <>
                <Button disabled={!mayAct} onClick={() => setHintNode(view.node)}>
                  {t("play.hint")}
                </Button>
                <Button
                  kind={isResigning ? "danger" : ""}
                  disabled={view.moves.length < 2}
                  onClick={() => (isResigning ? act({ kind: "resign" }) : setIsResigning(true))}
                >
                  {t(isResigning ? "play.resignSure" : "play.resign")}
                </Button>
                {view.engine_seat === null && (
                  <Button disabled={view.moves.length < 2} onClick={() => act({ kind: "draw" })}>
                    {t(view.draw_offer === null ? "play.offerDraw" : "play.acceptDraw")}
                  </Button>
                )}
              </>
            )}
          </div>
        </div>
        <div class="card grows">
          <p class="heading">{boardName(board)}</p>
          <MoveTree nodes={view.moves} current={view.node} />
          <div class="buttons">
            <Button kind={isOver ? "" : "primary"} onClick={() => setShowsDialog(true)}>
              {t("play.new")}
            </Button>
            <Button onClick={() => openStudy({ from: "game", id: view.id })}>{t("analyse")}</Button>
          </div>
        </div>
      </div>
      {showsDialog && <NewGameDialog onStart={begin} onClose={() => setShowsDialog(false)} />}
    </div>
  );
}
