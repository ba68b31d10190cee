// One puzzle on the board: of the built-in ones, a lesson or a set.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board as BoardView, PuzzleShelf, PuzzleStep, PuzzleView, Stone } from "../../api";
import { Board } from "../../board/Board";
import { pointOf } from "../../board/geometry";
import type { Ring } from "../../board/Overlays";
import { useReconnections, useView } from "../../lib/calls";
import { call } from "../../lib/connection";
import { openPosition } from "../../lib/place";
import { Button, Chip } from "../../parts/controls";
import { Line } from "../../parts/Line";
import { Loading, Stage } from "../../parts/Stage";
import { useTurn } from "../../parts/turn";
import { t, tOr } from "../../text";
import { faultOverlay, faultText } from "../../text/why";
import { actionName, inSentence, termsName, whyText } from "../../text/words";

type Props = {
  shelf: PuzzleShelf;
  index: number;
  title: string;
  /** What a lesson says before its position is solved, and after. Help costs nothing there. */
  teaching?: [string, string] | undefined;
  next: { label: string; go: () => unknown };
  /** More cards. */
  children?: ComponentChildren;
};

type Work = {
  /** The start, and the view after each try. */
  views: PuzzleView[];
  /** Whether there has been a wrong move, a hint or the solution. */
  hadHelp?: boolean;
  hint?: string | null;
  solution?: Stone[];
  ratingChange?: number | null | undefined;
};

function progressText(start: PuzzleView, { progress }: PuzzleView, counts: boolean): string {
  const values = { side: inSentence(start.board.to_move), move: actionName(start.played ?? "") };
  if (progress === "solved" && !counts) return t("puzzle.helped");
  // To name the worse of two choices would give the other away.
  if (progress === "start" && start.board.due.kind === "choose") return t("puzzle.choose");
  const isOfGoal = progress === "start" || progress === "fails";
  return t(isOfGoal ? `puzzle.${progress}.${start.goal}` : `puzzle.${progress}`, values);
}

export function Solving({ shelf, index, title, teaching, next, children }: Props): JSX.Element {
  const [work, enqueue] = useView<Work>();
  const [pending, setPending] = useState<BoardView>();
  const [isAsking, setIsAsking] = useState(false);
  const [preview, setPreview] = useState<Stone[]>();
  const ask = (step: PuzzleStep | null) =>
    call("puzzle", { shelf, index, step }, { onUpdate: setPending });
  useEffect(
    () => void enqueue(async (work) => work ?? { views: [await ask(null)] }),
    [useReconnections()],
  );
  const [start, view] = [work?.views[0], work?.views.at(-1)];

  /** A click that waited behind another was meant for another position. */
  const take = (step: PuzzleStep, change: (reply: PuzzleView, work: Work) => Partial<Work>) =>
    enqueue(async (now) => {
      if (!now || now.views !== work?.views) return;
      setIsAsking(true);
      const reply = await ask(step);
      const hadHelp = now.hadHelp || step.kind !== "try" || reply.progress === "fails";
      const ratingChange = now.ratingChange ?? reply.rating_change;
      return { ...now, hint: reply.hint, hadHelp, ratingChange, ...change(reply, now) };
    }).then(() => {
      setPending(undefined);
      setIsAsking(false);
    });
  const attempt = (action: string) =>
    view &&
    take(
      { kind: "try", position: view.board.position, action, counts: !work?.hadHelp },
      (reply, { views }) => ({ views: [...views, reply] }),
    );
  const isOpen = !pending && (view?.progress === "start" || view?.progress === "holds");
  const turn = useTurn(view?.board, isOpen ? attempt : undefined);
  if (!work || !start || !view) return <Loading />;

  const { views, hint, solution, ratingChange } = work;
  const keep = (count: number) =>
    enqueue(async (work) => work && { ...work, views: work.views.slice(0, count), hint: null });
  const isSolved = view.progress === "solved";
  const isWrong = view.progress === "fails" || view.progress === "delays";
  const fault = faultOverlay(pending ? null : view.why);
  const ring = (action: string | null | undefined, tone: Ring["tone"]): Ring[] =>
    action && !pending ? [{ point: pointOf(action), tone }] : [];
  const defences = start.goal === "defend" && view === start ? (solution ?? []) : [];
  const themes = isSolved || solution ? start.themes : [];
  const facts = [
    !teaching && t("puzzle.grade", { n: start.grade }),
    termsName(start.board.position.terms),
    ...(start.goal === "win" ? themes.map((theme) => tOr(`theme.${theme}`, theme)) : []),
  ];
  const { pairs } = view.board;
  return (
    <Stage
      board={
        <Board
          board={preview ? start.board : (pending ?? view.board)}
          {...turn.clicks}
          preview={preview}
          rows={fault.rows}
          rings={[
            ...fault.rings,
            ...ring(view === start ? start.played : null, "fault"),
            ...ring(hint, "hint"),
            ...defences.flatMap(({ point }) => ring(point, "holds")),
          ]}
        />
      }
      toolbar={
        <>
          {isWrong ? (
            <Button kind="primary" onClick={() => keep(views.length - 1)}>
              {t("tryAgain")}
            </Button>
          ) : (
            <Button
              disabled={!isOpen}
              onClick={() => take({ kind: "hint", position: view.board.position }, () => ({}))}
            >
              {t("play.hint")}
            </Button>
          )}
          <Button kind={isSolved ? "primary" : ""} onClick={next.go}>
            {next.label}
          </Button>
        </>
      }
    >
      <div class="card solving">
        <h2>{title}</h2>
        <div class={`prompt ${pending ? "" : view.progress}`} role="status">
          <p class="due">
            <Chip color={start.board.due.kind === "choose" ? null : start.board.to_move} />{" "}
            {isAsking ? t("checking") : progressText(start, view, !work.hadHelp || !!teaching)}
          </p>
          {!pending && view.why && <p>{faultText(view.why, start.board.to_move)}</p>}
          {!pending && <p class="aside">{whyText(view.board)}</p>}
          {hint && <p class="hint">{t("play.hintIs", { moves: actionName(hint) })}</p>}
        </div>
        {teaching && <p class="teaching">{teaching[isSolved ? 1 : 0]}</p>}
        {view.board.is_in_opening && isOpen && turn.prompt}
        {pairs && <p class="aside">{t("board.pairs", { black: pairs[0], white: pairs[1] })}</p>}
        <p class="aside">{facts.filter(Boolean).join(" · ")}</p>
        {typeof ratingChange === "number" && (
          <p class="aside rating-change">
            {t("puzzle.ratingChange", {
              n: `${ratingChange < 0 ? "−" : "+"}${Math.abs(ratingChange)}`,
            })}
          </p>
        )}
        {solution &&
          (start.goal === "defend" ? (
            <p>{t("puzzle.defences", { points: solution.map(({ point }) => point).join(" ") })}</p>
          ) : (
            <Line moves={solution} onPreview={setPreview} />
          ))}
        <div class="buttons">
          <Button disabled={view === start} onClick={() => keep(1)}>
            {t("restart")}
          </Button>
          <Button
            disabled={solution !== undefined}
            onClick={() =>
              take({ kind: "solution", is_finished: isSolved }, ({ solution }, { hadHelp }) => ({
                solution,
                ...(isSolved && { hadHelp }),
              }))
            }
          >
            {t("solution")}
          </Button>
          <Button onClick={() => openPosition(start.board.position)}>{t("analyse")}</Button>
        </div>
      </div>
      {children}
    </Stage>
  );
}
