import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Grade, Sign, Stone, StudyView } from "../../api";
import { Board } from "../../board/Board";
import { compose, HALF_TURN, isPoint, MIRROR, QUARTER_TURN } from "../../board/geometry";
import type { NextMove, Ring } from "../../board/Overlays";
import { pasting } from "../../lib/files";
import { type Place, placeOf, placeRoute } from "../../lib/place";
import { replace, route } from "../../lib/route";
import { places } from "../../lib/settings";
import { useStore } from "../../lib/store";
import { IconButton, Segments } from "../../parts/controls";
import type { LineEvents } from "../../parts/Line";
import { MoveTree } from "../../parts/MoveTree";
import { Loading, Stage } from "../../parts/Stage";
import { Stepper } from "../../parts/Stepper";
import { useTurn } from "../../parts/turn";
import { t } from "../../text";
import { faultOverlay } from "../../text/why";
import { Explorer, useBook } from "./book/Explorer";
import { Drill } from "./book/Repertoire";
import { Editor } from "./Editor";
import { EnginePanel, EvaluationBar } from "./EnginePanel";
import { useEngine } from "./engine";
import { Files } from "./Files";
import { Heading } from "./Heading";
import { MoveMenu } from "./MoveMenu";
import { Notes } from "./Notes";
import { Prove } from "./Prove";
import { usePen } from "./pen";
import { Retry } from "./Retry";
import { Review } from "./Review";
import { useStudy } from "./view";

const TOOLS = ["review", "prove", "explorer", "notes", "files"] as const;

/** The board starts anew at any address that it has not gone to by itself. */
export function StudyPage(): JSX.Element {
  const here = useStore(route);
  const own = useRef({ route: "", visits: 0 }).current;
  if (here !== own.route) {
    own.route = here;
    own.visits += 1;
  }
  const visit = own.visits;
  const isHere = () => visit === own.visits && route.value === own.route;
  const onMove = (place: Place) => {
    if (!isHere()) return;
    own.route = placeRoute(place);
    replace(own.route);
  };
  const onGone = () => isHere() && replace("study");
  return <Study key={visit} start={placeOf(here)} onMove={onMove} onGone={onGone} />;
}

function nextMoves({ tree, node }: StudyView): NextMove[] {
  const children = tree.find(({ id }) => id === node)?.children ?? [];
  return tree.flatMap(({ id, action, color }) =>
    children.includes(id) && color && isPoint(action)
      ? [{ point: action, color, isMain: id === children[0] }]
      : [],
  );
}

const seatName = (seat: number) => t(seat === 0 ? "play.first" : "play.second");

type Props = { start: Place; onMove: (place: Place) => void; onGone: () => void };

function Study({ start, onMove, onGone }: Props): JSX.Element {
  const study = useStudy(start, onGone);
  const { view, source, goTo, change } = study;
  const [task, setTask] = useState(start.task);
  const [tool, setTool] = useState(
    task === "review" ? task : (TOOLS.find((name) => name === places.value.tool) ?? "explorer"),
  );
  const [turn, setTurn] = useState(start.turn ?? 0);
  const [retries, setRetries] = useState<Grade[]>();
  const [drilled, setDrilled] = useState<number>();
  const [preview, setPreview] = useState<Stone[]>();
  const [hovered, setHovered] = useState<string>();
  const [showsMenu, setShowsMenu] = useState(false);
  const tools = useRef<HTMLDivElement>(null);
  // In a narrow window the tools lie below the moves.
  const showTools = () => {
    const panels = tools.current?.parentElement;
    const moves = panels?.firstElementChild;
    panels?.scrollTo({ top: (moves?.clientHeight ?? 0) + 8 });
  };
  const chooseTool = (next: typeof tool) => {
    setTool(next);
    showTools();
  };

  useEffect(() => places.set({ ...places.value, tool }), [tool]);
  useEffect(
    () => view && onMove({ source, node: view.node, turn, task }),
    [view?.id, view?.node, turn, task],
  );
  useEffect(() => {
    setPreview(undefined);
    setHovered(undefined);
  }, [view?.node]);
  useEffect(() => {
    pasting.terms = view?.board.position.terms ?? null;
    if (task === "review") showTools();
    return () => {
      pasting.terms = null;
    };
  }, [view === undefined]);

  const play = (...actions: string[]) => change({ kind: "play", actions });
  const engine = useEngine(task || retries || drilled !== undefined ? undefined : view, () =>
    change(null),
  );
  const shown = useBook(tool === "explorer" ? view?.board : undefined);
  const due = useTurn(view?.board, play, { actor: seatName(view?.board.actor ?? 0) });
  const pen = usePen(view, change);
  if (!view) return <Loading />;
  const { board } = view;
  if (task === "edit")
    return <Editor board={board} turn={turn} onClose={() => setTask(undefined)} />;
  if (retries)
    return (
      <Retry source={source} turn={turn} faults={retries} onClose={() => setRetries(undefined)} />
    );
  if (drilled !== undefined)
    return <Drill first={drilled} turn={turn} onClose={() => setDrilled(undefined)} />;

  const words = (moves: Stone[]) => moves.map(({ point }) => point);
  const lineEvents: LineEvents = {
    onPreview: setPreview,
    onPlay: (moves) => play(...words(moves)),
  };
  const pick = (tool === "notes" && pen.onPoint) || engine.onPick;
  const grade = view.review?.moves.find((grade) => grade.node === view.node);
  const fault: Ring[] = grade?.is_fault ? [{ point: grade.point, tone: "fault" }] : [];
  const why = faultOverlay(tool === "review" ? grade?.why : null);
  const written = (shown.book?.board_texts ?? []).map(([point, text]): [string, Sign] => [
    point,
    { shape: "label", text },
  ]);
  const hoveredLine = pick
    ? undefined
    : engine.lines.find((line) => line.spots.some(([point]) => point === hovered))?.moves;
  const rotation = board.width === board.height ? QUARTER_TURN : HALF_TURN;
  return (
    <Stage
      kind="study"
      board={
        <>
          <EvaluationBar engine={engine} />
          <Board
            board={written.length > 0 ? { ...board, marks: [...written, ...board.marks] } : board}
            turn={turn}
            {...(pick ? { onPoint: pick, anyPoint: true } : due.clicks)}
            {...engine.overlay}
            rings={[...(engine.overlay.rings ?? []), ...fault, ...why.rings, ...pen.rings]}
            rows={why.rows}
            next={nextMoves(view)}
            preview={preview ?? hoveredLine}
            onHover={setHovered}
          />
        </>
      }
      toolbar={
        <>
          <IconButton icon="more" label={t("study.menu")} onClick={() => setShowsMenu(true)} />
          <IconButton
            icon="rotate"
            label={t("study.rotate")}
            disabled={board.surface === "rack"}
            repeats
            onClick={() => setTurn(compose(turn, rotation))}
          />
          <IconButton
            icon="mirror"
            label={t("study.mirror")}
            repeats
            onClick={() => setTurn(compose(turn, MIRROR))}
          />
          <Stepper onStep={study.step} />
        </>
      }
    >
      <div class="side">
        <EnginePanel
          engine={engine}
          board={board}
          onForget={() => change({ kind: "forget" })}
          {...lineEvents}
        />
        <div class="card grows">
          {due.prompt}
          <Heading view={view} />
          <MoveTree
            nodes={view.tree}
            current={view.node}
            grades={view.review?.moves}
            seatName={seatName}
            onGo={goTo}
            onMenu={(node) => goTo(node).then(() => setShowsMenu(true))}
          />
          {view.comment && tool !== "notes" && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
            <p class="comment" tabIndex={0}>
              {view.comment}
            </p>
          )}
        </div>
      </div>
      <div class="tools card" ref={tools}>
        <Segments
          kind="tabs"
          label={t("study.tools")}
          value={tool}
          options={TOOLS.map((name) => [name, t(`tool.${name}`)])}
          onChange={chooseTool}
        />
        {/* These two go on working while another is looked at. */}
        <div class="tool" hidden={tool !== "review"}>
          <Review
            view={view}
            source={source}
            isRunning={task === "review"}
            onRun={(isRunning) => {
              setTask(isRunning ? "review" : undefined);
              void change(null);
            }}
            onGo={goTo}
            onRetry={setRetries}
            onPreview={setPreview}
            onPlay={(node, moves) => change({ kind: "play", actions: words(moves) }, node)}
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
        {tool === "explorer" && (
          <Explorer
            board={board}
            turn={turn}
            shown={shown}
            onDrill={setDrilled}
            onBusy={engine.setIsPaused}
            onPlay={play}
            onPreview={setPreview}
          />
        )}
        {tool === "notes" && (
          <Notes key={view.node} view={view} source={() => study.source} pen={pen} />
        )}
        {tool === "files" && (
          <Files view={view} source={source} turn={turn} onEdit={() => setTask("edit")} />
        )}
      </div>
      {showsMenu && (
        <MoveMenu
          view={view}
          change={change}
          onComment={() => {
            chooseTool("notes");
            setTimeout(() => tools.current?.querySelector("textarea")?.focus());
          }}
          onClose={() => setShowsMenu(false)}
        />
      )}
    </Stage>
  );
}
