import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Grade, Source, Stone } from "../../api";
import { Board } from "../../board/Board";
import type { Turn } from "../../board/geometry";
import { useCall } from "../../lib/calls";
import { Button, Chip } from "../../parts/controls";
import { Line } from "../../parts/Line";
import { Loading, Stage } from "../../parts/Stage";
import { t } from "../../text";
import { actionName, inSentence } from "../../text/words";

/** Each of a player's mistakes in turn, to find a better move. */
export function Retry({
  source,
  turn,
  faults,
  onClose,
}: {
  source: Source;
  turn: Turn;
  faults: Grade[];
  onClose: () => void;
}): JSX.Element | null {
  const [index, setIndex] = useState(0);
  const fault = faults[index];
  const onNext = () => (index + 1 < faults.length ? setIndex(index + 1) : onClose());
  return fault ? (
    <Mistake
      key={index}
      source={source}
      turn={turn}
      fault={fault}
      count={[index + 1, faults.length]}
      onNext={onNext}
      onClose={onClose}
    />
  ) : null;
}

type Props = {
  source: Source;
  turn: Turn;
  fault: Grade;
  count: [number, number];
  onNext: () => void;
  onClose: () => void;
};

function Mistake({ source, turn, fault, count: [n, all], onNext, onClose }: Props): JSX.Element {
  const [action, setAction] = useState<string>();
  const [showsSolution, setShowsSolution] = useState(false);
  const [preview, setPreview] = useState<Stone[]>();
  const before = useCall("study", { source, node: fault.parent, version: 0, change: null }).reply
    ?.board;
  const tried = before && action ? { position: before.position, action } : undefined;
  const after = useCall("look", tried);
  const judged = useCall("retry", after.reply && tried).reply;
  if (!before) return <Loading />;

  const verdict = judged?.grade.verdict;
  const state = judged ? (judged.grade.is_fault ? "fails" : "solved") : "start";
  const best = fault.better[0];
  return (
    <Stage
      board={
        <Board
          board={(!preview && after.reply) || before}
          onPoint={after.reply ? undefined : setAction}
          turn={turn}
          preview={preview}
          rings={
            after.reply
              ? []
              : [
                  { point: fault.point, tone: "fault" },
                  ...(showsSolution && best ? [{ point: best.point, tone: "hint" as const }] : []),
                ]
          }
        />
      }
    >
      <div class="card">
        <h2>{t("retry.title", { n, all })}</h2>
        <p>
          {t("retry.played", {
            move: `${fault.number}. ${actionName(fault.point)}`,
            verdict: t(`verdict.${fault.verdict ?? "mistake"}`),
          })}
        </p>
        <div class={`prompt ${state}`} role="status">
          <p class="due">
            <Chip color={fault.color} />{" "}
            {after.reply && !judged
              ? t("checking")
              : t(`retry.${state}`, {
                  side: inSentence(fault.color),
                  verdict: verdict ? t(`verdict.${verdict}`) : "",
                })}
          </p>
        </div>
        {showsSolution && <Line moves={fault.better} onPreview={setPreview} />}
        <div class="buttons">
          {state === "fails" && (
            <Button kind="primary" onClick={() => setAction(undefined)}>
              {t("tryAgain")}
            </Button>
          )}
          <Button kind={state === "solved" ? "primary" : ""} onClick={onNext}>
            {t(n < all ? "retry.next" : "retry.finish")}
          </Button>
          <Button onClick={() => setShowsSolution(true)}>{t("solution")}</Button>
          <Button onClick={onClose}>{t("close")}</Button>
        </div>
      </div>
    </Stage>
  );
}
