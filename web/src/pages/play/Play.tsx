import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Command, GameView, NewGame } from "../../api";
import { pointOf } from "../../board/geometry";
import { useCall, useReconnections, useView } from "../../lib/calls";
import { OwnVersions, useChanges } from "../../lib/changes";
import { call, isRefusal, Refusal } from "../../lib/connection";
import { focusBoard, isUsingKeys } from "../../lib/focus";
import { complain, notify, reasons } from "../../lib/notices";
import { placeRoute } from "../../lib/place";
import { go, replaceLater } from "../../lib/route";
import { settings, USUAL_TERMS } from "../../lib/settings";
import { Button } from "../../parts/controls";
import { Loading } from "../../parts/Stage";
import { Sure } from "../../parts/Sure";
import { Table } from "../../parts/Table";
import { t } from "../../text";
import { actionName } from "../../text/words";
import { EmptyTable } from "./EmptyTable";
import { type Choices, NewGameDialog } from "./NewGameDialog";

let startedByKeys = false;
let hasShownAGame = false;

function engineName({ engine, level }: Choices["game"]): string {
  return engine ?? t("play.engineName", { n: level ?? 0 });
}

function newGame({ game, names: [first, second] }: Choices): NewGame {
  const engine = engineName(game);
  const names: NewGame["names"] =
    game.level === null
      ? [first.trim() || t("play.first"), second.trim() || t("play.second")]
      : game.engine_begins
        ? [engine, t("play.you")]
        : [t("play.you"), engine];
  return { ...game, names };
}

/** With the seats exchanged. */
function rematch(game: NewGame): NewGame {
  return { ...game, engine_begins: !game.engine_begins, names: [game.names[1], game.names[0]] };
}

function create(game: NewGame): Promise<GameView> {
  const now = new Date();
  const date = `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
  return call("newGame", { ...game, date });
}

async function begin(game: NewGame): Promise<void> {
  startedByKeys = isUsingKeys();
  go(`play/${(await create(game)).id}`);
}

/** The game under way; or else a new one, on the last terms if they still make sense. */
async function resume(): Promise<number> {
  const game = newGame(settings.value);
  const start = () =>
    create(game).catch(() =>
      create(
        newGame({
          names: settings.value.names,
          game: { ...game, engine: undefined, terms: USUAL_TERMS },
        }),
      ),
    );
  return (await call("gameUnderWay", null)) ?? (await start()).id;
}

export function Play({ id }: { id: number | undefined }): JSX.Element {
  const [view, enqueue] = useView<GameView>();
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
  useEffect(() => {
    const replace = replaceLater();
    if (id === undefined) resume().then((id) => replace(`play/${id}`), complain);
    else void refresh();
  }, [useReconnections()]);
  if (!view) return hasShownAGame ? <Loading /> : <EmptyTable />;
  hasShownAGame = true;

  const act = (command: Command) =>
    enqueue((now) => {
      // A click that waited behind another must not be played once it is the engine's turn.
      if (command.kind === "play" && now?.is_engines_turn) return undefined;
      return versions.edit(view.version, (version) =>
        call("game", { id: view.id, version, command }),
      );
    });
  return <Game view={view} act={act} onFlag={() => refresh()} />;
}

type Props = { view: GameView; act: (command: Command) => Promise<void>; onFlag: () => void };

function Game({ view, act, onFlag }: Props): JSX.Element {
  const { board, engine_seat: engine, draw_offer: offer } = view;
  const [showsDialog, setShowsDialog] = useState(false);
  const [hintFor, setHintFor] = useState<number>();
  const isOver = board.due.kind === "nothing";
  const mayAct = !isOver && !view.is_engines_turn;
  const wantsHint = mayAct && hintFor === view.version;
  const hint = useCall("hint", wantsHint ? { position: board.position } : undefined).reply;
  useEffect(() => void (startedByKeys && focusBoard()), []);
  const offeredAt = useRef<number>(undefined);
  useEffect(() => {
    const hasPlayedOn = view.moves.length > (offeredAt.current ?? Infinity);
    if (engine !== null && offer === null && hasPlayedOn && !isOver)
      notify({ text: t("play.drawDeclined") });
    offeredAt.current = offer === null ? undefined : view.moves.length;
  }, [view.version]);

  const seatName = (seat: number) => {
    if (engine === null) return view.settings.names[seat] || t(seat ? "play.second" : "play.first");
    return seat === engine ? engineName(view.settings) : t("play.you");
  };
  const study = (task?: "review") =>
    go(placeRoute({ source: { from: "game", id: view.id }, task }));
  const hasBegun = view.moves.length > 1;
  return (
    <Table
      game={view}
      seat={engine === null ? null : 1 - engine}
      seatName={seatName}
      seatNote={(seat) =>
        view.is_engines_turn &&
        seat === engine && (
          <span class="thinking" title={t("play.thinking")}>
            <span class="unseen">{t("play.thinking")}</span>
          </span>
        )
      }
      onAction={mayAct ? (action) => act({ kind: "play", action }) : undefined}
      onFlag={onFlag}
      rings={hint?.map((action) => ({ point: pointOf(action), tone: "hint" }))}
      toolbar={
        <Button kind={isOver ? "" : "primary"} onClick={() => setShowsDialog(true)}>
          {t("play.new")}
        </Button>
      }
    >
      <div class="actions">
        {isOver ? (
          <>
            <Button kind="primary double" onClick={() => study("review")}>
              {t("review.start")}
            </Button>
            <Button onClick={() => begin(rematch(view.settings)).catch(complain)}>
              {t("play.rematch")}
            </Button>
          </>
        ) : (
          <>
            <Button disabled={!mayAct} onClick={() => setHintFor(view.version)}>
              {t("play.hint")}
            </Button>
            <Button
              disabled={!hasBegun || (engine !== null && offer !== null)}
              onClick={() => act({ kind: "draw" })}
            >
              {t(offer === null || engine !== null ? "play.offerDraw" : "play.acceptDraw")}
            </Button>
            <Sure
              text={t("play.resign")}
              question={t("play.resignSure")}
              disabled={!hasBegun}
              onSure={() => act({ kind: "resign" })}
            />
          </>
        )}
        <Button disabled={!view.may_undo} onClick={() => act({ kind: "undo" })}>
          {t("play.undo")}
        </Button>
        <Button disabled={!view.may_redo} onClick={() => act({ kind: "redo" })}>
          {t("play.redo")}
        </Button>
        <Button onClick={() => study()}>{t("analyse")}</Button>
      </div>
      {offer !== null && (
        <p class="hint">
          {engine === null ? t("play.drawOffered", { name: seatName(offer) }) : t("play.drawAsked")}
        </p>
      )}
      {view.engine_fault && (
        <p class="problem" role="alert">
          {reasons(new Refusal("engine-fault", view.engine_fault)).join(" ")}
        </p>
      )}
      {hint && <p class="hint">{t("play.hintIs", { moves: hint.map(actionName).join(", ") })}</p>}
      {showsDialog && (
        <NewGameDialog
          onStart={(choices) => begin(newGame(choices))}
          onClose={() => setShowsDialog(false)}
        />
      )}
    </Table>
  );
}
