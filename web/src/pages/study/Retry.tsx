import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Grade, Stone } from "../../api";
import { Board } from "../../board/Board";
import { useCall } from "../../lib/calls";
import { Button, Chip } from "../../parts/controls";
import { Line } from "../../parts/Line";
import { t } from "../../text";
import { actionName, sideName } from "../../text/words";

/** Each of a player's mistakes in turn, to find a better move. */
export function Retry({
  id,
  faults,
  onClose,
}: {
  id: number;
  faults: Grade[];
  onClose: () => void;
}): JSX.Element | null {
  const [index, setIndex] = useState(0);
  const fault = faults[index];
  const onNext = () => (index + 1 < faults.length ? setIndex(index + 1) : onClose());
  return fault ? (
    <Mistake
      key={index}
      id={id}
      fault={fault}
      count={[index + 1, faults.length]}
      onNext={onNext}
      onClose={onClose}
    />
  ) : null;
}

type Props = {
  id: number;
  fault: Grade;
  count: [number, number];
  onNext: () => void;
  onClose: () => void;
};

function Mistake({ id, fault, count: [n, all], onNext, onClose }: Props): JSX.Element | null {
  const [action, setAction] = useState<string>();
  const [showsSolution, setShowsSolution] = useState(false);
  const [preview, setPreview] = useState<Stone[]>();
  const before = useCall("study", { id, node: fault.parent, version: 0, change: null }).reply
    ?.board;
  const tried = before && action ? { position: before.position, action } : undefined;
  const after = useCall("look", tried);
  const judged = useCall("retry", after.reply && tried).reply;
  if (!before) return null;

  const verdict = judged?.grade.verdict;
  const state = judged ? (judged.grade.is_fault ? "fails" : "solved") : "start";
  const best = fault.better[0];
  return (
    <div class="stage">
      <Board
        board={(!preview && after.reply) || before}
        onPoint={after.reply ? undefined : setAction}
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
      <div class="side">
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
                    side: sideName(fault.color),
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
      </div>
    </div>
  );
}
