import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Change, Grade, Sign, Stone, StudyView } from "../../api";
import { Board, type Ring } from "../../board/Board";
import { useReconnections, useView } from "../../lib/calls";
import { OwnVersions, useChanges } from "../../lib/changes";
import { pasting } from "../../lib/files";
import { complain } from "../../lib/notices";
import { linkedPosition, replace, replaceLater, route, studyRoute } from "../../lib/route";
import { places } from "../../lib/settings";
import { call, isRefusal } from "../../lib/socket";
import { Button, IconButton, Segments } from "../../parts/controls";
import type { LineEvents } from "../../parts/Line";
import { MoveTree } from "../../parts/MoveTree";
import { useTurn } from "../../parts/turn";
import { t } from "../../text";
import { boardName } from "../../text/words";
import { Editor } from "./Editor";
import { EnginePanel, EvaluationBar } from "./EnginePanel";
import { Explorer } from "./Explorer";
import { useEngine } from "./engine";
import { Files } from "./Files";
import { Notes } from "./Notes";
import { isTyping, STEPS, type Step, stepFrom } from "./navigation";
import { Prove } from "./Prove";
import { Retry } from "./Retry";
import { Review } from "./Review";

const TOOLS = ["review", "prove", "explorer", "notes", "files"] as const;

/** Makes a study of the position in a link, or of the empty board, and goes there. */
export function NewStudy({ query }: { query: string }): null {
  useEffect(() => {
    const replace = replaceLater();
    call("newStudy", { from: "position", position: linkedPosition(query) }).then(
      (place) => replace(studyRoute(place)),
      (cause) => {
        complain(cause);
        if (query && cause.code === "bad-input") replace("study");
      },
    );
  }, [useReconnections()]);
  return null;
}

export function Study({
  id,
  node,
  wantsReview,
}: {
  id: number;
  node: number;
  wantsReview: boolean;
}): JSX.Element | null {
  const [view, enqueue] = useView<StudyView>();
  const [tool, setTool] = useState(
    wantsReview ? "review" : (TOOLS.find((name) => name === places.value.tool) ?? "explorer"),
  );
  useEffect(() => places.set({ ...places.value, tool }), [tool]);
  const [isReviewing, setIsReviewing] = useState(wantsReview);
  const [mode, setMode] = useState<{ edits: true } | { retries: Grade[] }>();
  // What a click on the board puts there, in place of a stone.
  const [pen, setPen] = useState<Sign | "erase">();
  const [preview, setPreview] = useState<Stone[]>();
  const [hovered, setHovered] = useState<string>();
  const [isRemoving, setIsRemoving] = useState(false);

  const versions = useRef(new OwnVersions()).current;
  /** A change counts as made on the view that is drawn now. */
  const ask = (node: number, change: Change | null) =>
    change
      ? versions.edit(view?.version ?? 0, (version) => call("study", { id, node, version, change }))
      : call("study", { id, node, version: 0, change });
  const show = async (
    node: number,
    change: Change | null = null,
  ): Promise<StudyView | undefined> => {
    const isHere = () => route.value.startsWith(`study/${id}/`) || route.value === `study/${id}`;
    try {
      const next = await ask(node, change);
      if (isHere()) replace(studyRoute(next));
      return next;
    } catch (cause) {
      if (!isRefusal(cause, "missing")) throw cause;
      // Another tab has removed the move, or the whole study.
      if (node !== 0) return show(0);
      if (isHere()) replace("study");
    }
  };
  const goTo = (node: number) => enqueue(() => show(node));
  const change = (change: Change | null) => enqueue((view) => view && show(view.node, change));
  const step = (step: Step) =>
    enqueue((view) => {
      const next = view && stepFrom(view, step);
      return next === undefined ? undefined : show(next);
    });
  const reconnections = useReconnections();
  useEffect(() => void enqueue((view) => show(view?.node ?? node)), [reconnections]);
  useChanges(id, (version) =>
    enqueue((view) => (view && view.version < version ? show(view.node) : undefined)),
  );
  useEffect(() => {
    const onHashChange = () =>
      route.value.startsWith(`study/${id}/`) && goTo(Number(route.value.split("/")[2]) || 0);
    addEventListener("hashchange", onHashChange);
    return () => removeEventListener("hashchange", onHashChange);
  }, []);
  useEffect(() => {
    setPreview(undefined);
    setHovered(undefined);
    setIsRemoving(false);
  }, [view?.node]);
  useEffect(() => {
    if (mode) return;
    document.onkeydown = (event) => {
      const wanted = STEPS[event.key];
      if (!wanted || isTyping(event) || event.altKey) return;
      event.preventDefault();
      void step(wanted);
    };
    return () => {
      document.onkeydown = null;
    };
  }, [mode]);
  useEffect(() => {
    pasting.terms = view?.board.position.terms ?? null;
    // In a narrow window the tools lie below the board.
    if (view && isReviewing) document.querySelector(".tools")?.scrollIntoView({ block: "nearest" });
    return () => {
      pasting.terms = null;
    };
  }, [view?.id]);

  const play = (...actions: string[]) => change({ kind: "play", actions });
  const engine = useEngine(mode || isReviewing ? undefined : view, () => change(null));
  const turn = useTurn(view?.board, play, t(view?.board.actor ? "play.second" : "play.first"));
  if (!view) return null;
  if (mode && "edits" in mode)
    return <Editor board={view.board} onClose={() => setMode(undefined)} />;
  if (mode) return <Retry id={id} faults={mode.retries} onClose={() => setMode(undefined)} />;

  const { board } = view;
  const lineEvents: LineEvents = {
    onPreview: setPreview,
    onPlay: (moves) => play(...moves.map(({ point }) => point)),
  };
  const mark =
    pen &&
    tool === "notes" &&
    ((point: string) => change({ kind: "mark", point, sign: pen === "erase" ? null : pen }));
  const pick = mark || engine.onPick;
  const grade = view.review?.moves.find((grade) => grade.node === view.node);
  const fault: Ring[] = grade?.is_fault ? [{ point: grade.point, tone: "fault" }] : [];
  const hoveredLine = pick
    ? undefined
    : engine.lines.find((line) => line.spots.some(([point]) => point === hovered))?.moves;
  const title =
    view.title ||
    (view.players.some(Boolean) && view.players.map((name) => name || "?").join(" – "));
  return (
    <div class="stage study">
      <div class="with-bar">
        <EvaluationBar engine={engine} />
        <Board
          board={board}
          {...(pick ? { onPoint: pick, anyPoint: true } : turn.clicks)}
          {...engine.overlay}
          rings={[...(engine.overlay.rings ?? []), ...fault]}
          preview={preview ?? hoveredLine}
          onHover={setHovered}
        />
      </div>
      <div class="side">
        <EnginePanel
          engine={engine}
          board={board}
          onForget={() => change({ kind: "forget" })}
          {...lineEvents}
        />
        <div class="card grows">
          <p class="heading">{[title, boardName(board)].filter(Boolean).join(" · ")}</p>
          <MoveTree nodes={view.tree} current={view.node} grades={view.review?.moves} onGo={goTo} />
          {view.comment && tool !== "notes" && <p class="comment">{view.comment}</p>}
          {turn.prompt}
          <div class="stepper">
            {(["first", "back", "next", "last"] as const).map((name) => (
              <IconButton
                key={name}
                icon={name}
                label={t(`go.${name}`)}
                onClick={() => step(name)}
              />
            ))}
            <span class="gap" />
            <IconButton
              icon="promote"
              label={t("study.promote")}
              disabled={view.node === 0}
              onClick={() => change({ kind: "promote" })}
            />
            {isRemoving ? (
              <Button kind="danger" onClick={() => change({ kind: "remove" })}>
                {t("deleteSure")}
              </Button>
            ) : (
              <IconButton
                icon="remove"
                label={t("study.remove")}
                disabled={view.node === 0}
                onClick={() => setIsRemoving(true)}
              />
            )}
            <IconButton
              icon="rotate"
              label={t("study.rotate")}
              onClick={() => change({ kind: "rotate" })}
            />
            <IconButton
              icon="mirror"
              label={t("study.mirror")}
              onClick={() => change({ kind: "mirror" })}
            />
          </div>
        </div>
      </div>
      <div class="tools card">
        <Segments
          kind="tabs"
          label={t("study.tools")}
          value={tool}
          options={TOOLS.map((name) => [name, t(`tool.${name}`)])}
          onChange={setTool}
        />
        {/* These two go on working while another is looked at. */}
        <div class="tool" hidden={tool !== "review"}>
          <Review
            view={view}
            isRunning={isReviewing}
            onRun={(isRunning) => {
              setIsReviewing(isRunning);
              void change(null);
            }}
            onGo={goTo}
            onRetry={(retries) => setMode({ retries })}
            onPreview={setPreview}
            onPlay={(node, moves) =>
              enqueue(() => show(node, { kind: "play", actions: moves.map(({ point }) => point) }))
            }
          />
        </div>
        <div class="tool" hidden={tool !== "prove"}>
          <Prove
            board={board}
            kept={view.known?.win_rate === 0.5 ? null : view.proof}
            onProved={() => change(null)}
            onBusy={engine.setIsPaused}
            {...lineEvents}
          />
        </div>
        {tool === "explorer" && <Explorer board={board} onPlay={play} onPreview={setPreview} />}
        {tool === "notes" && (
          <Notes
            key={view.node}
            view={view}
            pen={pen}
            onPen={setPen}
            onSave={(change) => ask(view.node, change)}
            inTurn={(job) => void enqueue((now) => job().then(() => now && show(now.node)))}
          />
        )}
        {tool === "files" && <Files view={view} onEdit={() => setMode({ edits: true })} />}
      </div>
    </div>
  );
}
