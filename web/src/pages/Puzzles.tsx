import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board as BoardView, PuzzleEntry, PuzzleView, Stone } from "../api";
import { Board } from "../board/Board";
import { useCall, useReconnections, useView } from "../lib/calls";
import { changes } from "../lib/changes";
import { call } from "../lib/connection";
import { openPosition } from "../lib/place";
import { go, replace } from "../lib/route";
import { useStore } from "../lib/store";
import { Button, Chip } from "../parts/controls";
import { Line } from "../parts/Line";
import { Loading, Stage } from "../parts/Stage";
import { t } from "../text";
import { inSentence, termsName } from "../text/words";

/** The first unsolved puzzle that passes a test, from a number on and then from the start. Numbers count from 1. */
function unsolved(
  entries: PuzzleEntry[],
  after: number,
  passes = (_: PuzzleEntry) => true,
): number {
  const numbers = entries.map((entry, index) => (passes(entry) ? index + 1 : 0)).filter(Boolean);
  const open = numbers.filter((number) => !entries[number - 1]?.is_solved);
  return open.find((number) => number > after) ?? open[0] ?? numbers[0] ?? 1;
}

export function Puzzles({ number }: { number: number | undefined }): JSX.Element {
  const entries = useCall("puzzles", null, useStore(changes.puzzles)).earlier;
  const isKnown = entries?.[(number ?? 0) - 1] !== undefined;
  useEffect(
    () => void (entries && !isKnown && replace(`puzzles/${unsolved(entries, 0)}`)),
    [entries, isKnown],
  );
  return entries && number && isKnown ? (
    <Puzzle key={number} number={number} entries={entries} />
  ) : (
    <Loading />
  );
}

function Puzzle({ number, entries }: { number: number; entries: PuzzleEntry[] }): JSX.Element {
  // The start, and the view after each try.
  const [views, enqueue] = useView<PuzzleView[]>();
  const [pending, setPending] = useState<BoardView>();
  const [showsSolution, setShowsSolution] = useState(false);
  const [hasHint, setHasHint] = useState(false);
  const [preview, setPreview] = useState<Stone[]>();
  const index = number - 1;
  useEffect(
    () => void enqueue(async (views) => views ?? [await call("puzzle", { index, attempt: null })]),
    [useReconnections()],
  );
  const [start, view] = [views?.[0], views?.at(-1)];
  if (!views || !start || !view) return <Loading />;

  const attempt = (action: string) =>
    enqueue(async (now) => {
      if (now !== views) return;
      const attempt = { position: view.board.position, action, counts: !showsSolution };
      const next = await call("puzzle", { index, attempt }, { onUpdate: setPending });
      return [...views, next];
    }).then(() => setPending(undefined));
  const keep = (count: number) => enqueue(async (views) => views?.slice(0, count));
  const isOpen = !pending && (view.progress === "start" || view.progress === "holds");
  const grades = [...new Set(entries.map((entry) => entry.grade))];
  const grade = entries[index]?.grade ?? 1;
  const first = start.solution[0];
  return (
    <Stage
      board={
        <Board
          board={preview ? start.board : (pending ?? view.board)}
          onPoint={isOpen ? attempt : undefined}
          preview={preview}
          rings={
            hasHint && first && view === start && !pending
              ? [{ point: first.point, tone: "hint" }]
              : []
          }
        />
      }
    >
      <div class="card">
        <h2>{t("puzzle.title", { n: number })}</h2>
        <p class="aside">
          {t("puzzle.grade", { n: grade })} · {termsName(start.board.position.terms)}
          {entries[index]?.is_solved && ` · ${t("puzzle.done")}`}
        </p>
        <div class={`prompt ${pending ? "" : view.progress}`} role="status">
          <p class="due">
            <Chip color={view.attacker} />{" "}
            {t(pending ? "checking" : `puzzle.${view.progress}`, {
              side: inSentence(view.attacker),
            })}
          </p>
        </div>
        {showsSolution && <Line moves={start.solution} onPreview={setPreview} />}
        <div class="buttons">
          {view.progress === "fails" && (
            <Button kind="primary" onClick={() => keep(views.length - 1)}>
              {t("tryAgain")}
            </Button>
          )}
          <Button
            kind={view.progress === "solved" ? "primary" : ""}
            onClick={() => go(`puzzles/${unsolved(entries, number)}`)}
          >
            {t("puzzle.next")}
          </Button>
          {view === start ? (
            <Button onClick={() => setHasHint(true)}>{t("play.hint")}</Button>
          ) : (
            <Button onClick={() => keep(1)}>{t("restart")}</Button>
          )}
          <Button onClick={() => setShowsSolution(true)}>{t("solution")}</Button>
          <Button onClick={() => openPosition(start.board.position)}>{t("analyse")}</Button>
        </div>
      </div>
      <div class="card">
        <h2>{t("puzzle.progress")}</h2>
        {grades.map((own) => {
          const all = entries.filter((entry) => entry.grade === own);
          const solved = all.filter((entry) => entry.is_solved).length;
          return (
            <Button
              key={own}
              kind="grade"
              pressed={own === grade}
              onClick={() => go(`puzzles/${unsolved(entries, 0, (entry) => entry.grade === own)}`)}
            >
              <span>{t("puzzle.grade", { n: own })}</span>
              <span class="meter" style={{ "--share": `${(100 * solved) / all.length}%` }} />
              <span>{`${solved} / ${all.length}`}</span>
            </Button>
          );
        })}
      </div>
    </Stage>
  );
}
