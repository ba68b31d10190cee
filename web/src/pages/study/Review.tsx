import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Grade, Side, Source, Stone, StudyView } from "../../api";
import { useCall } from "../../lib/calls";
import { call } from "../../lib/connection";
import { complain } from "../../lib/notices";
import { Button, Chip } from "../../parts/controls";
import { Line } from "../../parts/Line";
import { GLYPHS } from "../../parts/MoveTree";
import { t } from "../../text";
import { faultText } from "../../text/why";
import { inSentence, moveName, percent, sideName } from "../../text/words";
import { reportAdded } from "../puzzles/Sets";
import { Departures } from "./book/Repertoire";

const FAULTS = ["inaccuracy", "mistake", "blunder", "missed-win"] as const;
const SIDES = ["black", "white"] as const;

type Props = {
  view: StudyView;
  source: Source;
  isRunning: boolean;
  onRun: (isRunning: boolean) => void;
  onGo: (node: number) => void;
  onRetry: (faults: Grade[]) => void;
  onPreview: (moves: Stone[] | undefined) => void;
  onPlay: (from: number, moves: Stone[]) => void;
};

export function Review({
  view,
  source,
  isRunning,
  onRun,
  onGo,
  onRetry,
  onPreview,
  onPlay,
}: Props): JSX.Element {
  const [isDeep, setIsDeep] = useState(false);
  // A draft that becomes a study meanwhile does not start its review again.
  const running = useCall(
    "review",
    useMemo(() => (isRunning ? { source, is_deep: isDeep } : undefined), [isRunning]),
  );
  useEffect(() => void (running.isDone && onRun(false)), [running.isDone]);
  if (isRunning) {
    const [done, all] = running.update ?? [0, 1];
    return (
      <>
        <p>{t("review.running")}</p>
        <progress value={done} max={all} aria-label={t("review.running")} />
        <Button onClick={() => onRun(false)}>{t("cancel")}</Button>
      </>
    );
  }
  const { review } = view;
  const start = (is_deep: boolean) => (
    <Button
      kind={review ? "" : "primary"}
      disabled={view.tree.length < 2}
      onClick={() => {
        setIsDeep(is_deep);
        onRun(true);
      }}
    >
      {t(is_deep ? "review.deep" : review ? "review.again" : "review.start")}
    </Button>
  );
  if (!review) {
    return (
      <>
        <p class="aside">{t("review.about")}</p>
        {start(false)}
      </>
    );
  }
  const grade = review.moves.find((grade) => grade.node === view.node);
  const faults = (side: Side) =>
    review.moves.filter((grade) => grade.is_fault && playerOf(grade) === side);
  const deciding = review.moves.find(({ node }) => node === review.decided_at);
  const isLater = (other: Grade) =>
    review.moves.indexOf(other) > (grade ? review.moves.indexOf(grade) : -1);
  return (
    <>
      <Graph grades={review.moves} current={view.node} deciding={deciding} onGo={onGo} />
      {deciding && (
        <Button kind="sentence decided" onClick={() => onGo(deciding.node)}>
          {t("review.decided", { side: inSentence(playerOf(deciding)), move: moveName(deciding) })}
        </Button>
      )}
      <Departures view={view} source={source} onGo={onGo} />
      {grade && <Verdict grade={grade} onPreview={onPreview} onPlay={onPlay} />}
      <div class="accuracies">
        {SIDES.map((side, index) => (
          <div key={side}>
            <p class="who">
              <Chip color={side} /> {view.facts.players[index] || sideName(side, view.board)}
            </p>
            <p>
              <b class="accuracy">
                {review.accuracy[index] === null
                  ? "–"
                  : percent((review.accuracy[index] ?? 0) / 100)}
              </b>{" "}
              <span class="aside">{t("review.accuracy")}</span>
            </p>
            {FAULTS.map((verdict) => {
              const own = faults(side).filter((grade) => grade.verdict === verdict);
              const next = own.find(isLater) ?? own[0];
              return (
                <Button
                  key={verdict}
                  kind={`count ${verdict}`}
                  disabled={!next}
                  onClick={() => next && onGo(next.node)}
                >
                  <b>{own.length}</b> {t(`verdict.${verdict}`)}
                </Button>
              );
            })}
            <Button
              kind="retry"
              disabled={faults(side).length === 0}
              onClick={() => onRetry(faults(side))}
            >
              {t(`review.retry.${side}`)}
            </Button>
            <Button
              kind="keep"
              disabled={faults(side).every(
                (fault) => fault.verdict === "inaccuracy" && fault !== deciding,
              )}
              onClick={() =>
                call("changeSet", { kind: "add-mistakes", source, player: side }).then(
                  reportAdded,
                  complain,
                )
              }
            >
              {t("review.keep")}
            </Button>
          </div>
        ))}
      </div>
      <div class="buttons">
        {!review.is_deep && start(false)}
        {start(true)}
      </div>
    </>
  );
}

/** The colour that whoever acted came to hold. */
function playerOf(grade: Grade): Side {
  return grade.player ?? grade.color;
}

function Verdict({
  grade,
  onPreview,
  onPlay,
}: Pick<Props, "onPreview" | "onPlay"> & { grade: Grade }): JSX.Element | null {
  const { verdict } = grade;
  if (!verdict) return null;
  const better =
    verdict === "missed-win" ? "missed" : verdict === "slower-win" ? "sooner" : "better";
  return (
    <div class={`grade-of ${verdict}`}>
      <p>
        <b>{moveName(grade) + (GLYPHS[verdict] ?? "")}</b> {t(`verdict.${verdict}`)}
      </p>
      {grade.why && <p class="why">{faultText(grade.why, grade.color)}</p>}
      {(grade.is_fault || better === "sooner") && (
        <>
          <p class="aside">{t(`review.${better}`)}</p>
          <Line
            moves={grade.better}
            onPreview={() => {}}
            onPlay={(moves) => onPlay(grade.parent, moves)}
          />
        </>
      )}
      {grade.allows.length > 0 && (
        <>
          <p class="aside">{t("review.allows")}</p>
          <Line
            moves={grade.allows}
            onPreview={onPreview}
            onPlay={(moves) => onPlay(grade.node, moves)}
          />
        </>
      )}
    </div>
  );
}

/** Black's win rate after each move. The list of moves does the same for the keys. */
function Graph({
  grades,
  current,
  deciding,
  onGo,
}: {
  grades: Grade[];
  deciding: Grade | undefined;
  current: number;
  onGo: (node: number) => void;
}): JSX.Element {
  const [width, height, inset] = [360, 120, 6];
  const x = (index: number) =>
    inset + ((width - 2 * inset) * index) / Math.max(1, grades.length - 1);
  const y = (grade: Grade | undefined) =>
    height - inset - (height - 2 * inset) * (grade?.black_win_rate ?? 0.5);
  const curve = `M0 ${y(grades[0])}${grades.map((grade, index) => `L${x(index)} ${y(grade)}`).join("")}H${width}`;
  const here = grades.findIndex((grade) => grade.node === current);
  const onPointerDown = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const share = (((event.clientX - box.left) * width) / box.width - inset) / (width - 2 * inset);
    const grade = grades[Math.round(share * (grades.length - 1))];
    if (grade) onGo(grade.node);
  };
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={t("review.graph")}
      onPointerDown={onPointerDown}
    >
      <path class="area" d={`${curve}V${height}H0Z`} />
      <path class="even" d={`M0 ${height / 2}H${width}`} />
      {deciding && <path class="deciding" d={`M${x(grades.indexOf(deciding))} 0V${height}`} />}
      {here >= 0 && <path class="here" d={`M${x(here)} 0V${height}`} />}
      {grades.map(
        (grade, index) =>
          grade.is_fault && (
            <circle
              key={grade.node}
              class={grade.verdict ?? ""}
              cx={x(index)}
              cy={y(grade)}
              r="4.5"
            />
          ),
      )}
    </svg>
  );
}
