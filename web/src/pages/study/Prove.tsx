import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board, Solve, Way } from "../../api";
import { useCall } from "../../lib/calls";
import { call } from "../../lib/connection";
import { download } from "../../lib/files";
import { isSamePosition } from "../../lib/place";
import { Button, Segments } from "../../parts/controls";
import { Line, type LineEvents } from "../../parts/Line";
import { t } from "../../text";
import { inSentence, other } from "../../text/words";

const WAYS: Way[] = ["vcf", "vct", "full"];

type Props = LineEvents & {
  board: Board;
  /** A proof of a win that was made of this position earlier. */
  kept: number | null;
  onProved: () => void;
  onBusy: (isBusy: boolean) => void;
};

/** A solve goes on while other positions are looked at; its line is shown only at its own. */
export function Prove({ board, kept, onProved, onBusy, ...events }: Props): JSX.Element {
  const [method, setMethod] = useState<Way>("full");
  const [job, setJob] = useState<{ solve: Solve; board: Board; started: number }>();
  const [now, setNow] = useState(0);
  const { reply, update, isDone, stop } = useCall("solve", job?.solve, job?.started);
  const isBusy = job !== undefined && !isDone;
  useEffect(() => {
    onBusy(isBusy);
    const ticks = isBusy ? setInterval(() => setNow(Date.now()), 500) : undefined;
    return () => clearInterval(ticks);
  }, [isBusy]);
  useEffect(() => void (reply?.proof && onProved()), [reply]);

  if (isBusy) {
    const seconds = Math.max(0, Math.round((now - job.started) / 1000));
    return (
      <>
        <p>{t("prove.running", { n: seconds })}</p>
        <progress aria-label={t("tool.prove")} />
        {update && <p class="aside">{t("prove.effort", update)}</p>}
        <Button onClick={stop}>{t("cancel")}</Button>
      </>
    );
  }
  const mover = job?.board.to_move ?? "black";
  const isHere = isSamePosition(job?.solve.position, board.position);
  const links = (proof: number, isWin: boolean) => (
    <div class="buttons">
      {isWin && (
        <a class="button" href={`#/proof/${proof}`}>
          {t("proof.walk")}
        </a>
      )}
      <Button onClick={() => download(call("proofFile", { id: proof }))}>
        {t("proof.download")}
      </Button>
    </div>
  );
  return (
    <>
      <Segments
        label={t("prove.method")}
        value={method}
        options={WAYS.map((way) => [way, t(`prove.${way}`)])}
        onChange={setMethod}
      />
      <p class="aside">{t(`prove.${method}.about`)}</p>
      <Button
        kind="primary"
        disabled={board.due.kind === "nothing"}
        onClick={() =>
          setJob({ solve: { position: board.position, method }, board, started: Date.now() })
        }
      >
        {t("prove.start")}
      </Button>
      {kept !== null && !(isHere && reply?.proof) && links(kept, true)}
      {reply && (
        <div class="proved" role="status">
          {!isHere && <p class="aside">{t("prove.elsewhere")}</p>}
          <p class="verdict">
            {reply.result === "win" || reply.result === "loss"
              ? t("proved.win", { side: inSentence(reply.result === "win" ? mover : other(mover)) })
              : reply.ran_out_of === null
                ? t(`proved.${reply.result}`)
                : t("proved.full", { n: reply.ran_out_of })}
          </p>
          <p class="aside">
            {t("prove.took", {
              nodes: reply.nodes,
              seconds: Math.round(100 * reply.seconds) / 100,
            })}
          </p>
          {isHere && <Line moves={reply.line} {...events} />}
          {reply.proof !== null && links(reply.proof, reply.result !== "draw")}
        </div>
      )}
    </>
  );
}
