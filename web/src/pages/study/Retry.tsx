import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Grade, Source, Stone } from "../../api";
import { Board } from "../../board/Board";
import { pointOf, type Turn } from "../../board/geometry";
import type { Ring } from "../../board/Overlays";
import { useCall } from "../../lib/calls";
import { Button, Chip } from "../../parts/controls";
import { Line } from "../../parts/Line";
import { Loading, Stage } from "../../parts/Stage";
import { useTurn } from "../../parts/turn";
import { t, tOr } from "../../text";
import { faultOverlay, faultText } from "../../text/why";
import { inSentence, moveName } from "../../text/words";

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
  const after = useCall("look", tried).reply;
  const judged = useCall("retry", after && tried && { ...tried, fault }).reply;
  const due = useTurn(before, after ? undefined : setAction);
  if (!before) return <Loading />;

  const state = judged ? (judged.is_accepted ? "solved" : "fails") : "start";
  const ring = (action: string | undefined, tone: Ring["tone"]): Ring[] =>
    action && !after ? [{ point: pointOf(action), tone }] : [];
  const why = faultOverlay(judged?.why);
  const solution = showsSolution ? fault.better[0]?.point : undefined;
  return (
    <Stage
      board={
        <Board
          board={(!preview && after) || before}
          {...due.clicks}
          turn={turn}
          preview={preview}
          rows={why.rows}
          rings={[...why.rings, ...ring(fault.point, "fault"), ...ring(solution, "hint")]}
        />
      }
    >
      <div class="card">
        <h2>{t("retry.title", { n, all })}</h2>
        <p>
          {t("retry.played", {
            move: moveName(fault),
            verdict: t(`verdict.${fault.verdict ?? "mistake"}`),
          })}
        </p>
        <div class={`prompt ${state}`} role="status">
          <p class="due">
            <Chip color={fault.color} />{" "}
            {after && !judged
              ? t("checking")
              : t(judged?.verdict === null ? "retry.same" : `retry.${state}`, {
                  side: inSentence(fault.color),
                  verdict: tOr(`verdict.${judged?.verdict}`, ""),
                })}
          </p>
          {judged?.why && <p>{faultText(judged.why, fault.color)}</p>}
        </div>
        {before.is_in_opening && !after && due.prompt}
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
