import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Walked } from "../api";
import { Board } from "../board/Board";
import { useReconnections, useView } from "../lib/calls";
import { call } from "../lib/connection";
import { download } from "../lib/files";
import { openPosition } from "../lib/place";
import { go, replaceLater, toNumber } from "../lib/route";
import { Button, Segments } from "../parts/controls";
import { Loading, Stage } from "../parts/Stage";
import { useTurn } from "../parts/turn";
import { t } from "../text";
import { actionName, inSentence, other, termsName } from "../text/words";

type View = Walked & { defences: string[] };

/** The ids of the proofs that are built in, and start from the empty board. */
const STANDARD = 0;
const RENJU = -1;

export function proofId(part: string | undefined): number {
  return part === "renju" ? RENJU : (toNumber(part) ?? STANDARD);
}

function routeOf(proof: number): string {
  return `proof/${proof === RENJU ? "renju" : proof}`;
}

/** Plays against a proof. */
export function ProofWalk({ proof, defences }: { proof: number; defences: string[] }): JSX.Element {
  const [view, enqueue] = useView<View>();
  const walk = (change: (defences: string[]) => string[]) =>
    enqueue(async (view) => {
      const [next, replace] = [change(view?.defences ?? []), replaceLater()];
      if (next.join() === view?.defences.join()) return;
      const walked = await call("walk", { proof, defences: next }).catch((cause) => {
        // An address that leads nowhere.
        if (!view && !["offline", "not-loaded"].includes(cause.code))
          replace(next.length > 0 ? routeOf(proof) : "proof");
        throw cause;
      });
      replace(`${routeOf(proof)}/${next.join()}`);
      return { ...walked, defences: next };
    });
  useEffect(() => void walk(() => defences), [defences.join(), useReconnections()]);
  const turn = useTurn(view?.board, (action) => walk((earlier) => [...earlier, action]));
  if (!view) return <Loading text={t("proof.loading")} />;

  const sides = {
    winner: inSentence(view.winner, view.board),
    loser: inSentence(other(view.winner), view.board),
  };
  const isBuiltIn = proof <= STANDARD;
  const rules = t(proof === RENJU ? "rules.renju" : "rules.standard");
  const hasBegun = view.defences.length > 0;
  return (
    <Stage
      board={<Board board={view.board} {...turn.clicks} />}
      toolbar={
        <>
          <Button
            repeats
            disabled={!hasBegun}
            onClick={() => walk((earlier) => earlier.slice(0, -1))}
          >
            {t("proof.other")}
          </Button>
          <Button disabled={!hasBegun} onClick={() => walk(() => [])}>
            {t("restart")}
          </Button>
        </>
      }
    >
      <div class="card">
        <h2>{t(isBuiltIn ? "proof.beat" : "proof.walk")}</h2>
        {isBuiltIn && (
          <Segments
            label={t("terms.rules")}
            value={proof}
            options={[
              [STANDARD, t("rules.standard")],
              [RENJU, t("rules.renju")],
            ]}
            onChange={(other) => other !== proof && go(routeOf(other))}
          />
        )}
        {turn.prompt}
        <p>{isBuiltIn ? t("proof.beat.about", { rules }) : t("proof.walk.about", sides)}</p>
      </div>
      <div class="card grows">
        <p class="heading">{termsName(view.board.position.terms)}</p>
        <p class="walked">
          {view.line.map(({ point, color, number }) => (
            <span key={number} class={`move ${color}`}>
              <span class="number">{number}</span>
              {actionName(point)}
            </span>
          ))}
        </p>
        <p class="aside">{t("proof.check")}</p>
        <div class="buttons">
          <Button onClick={() => download(call("proofFile", { id: proof }))}>
            {t("proof.download")}
          </Button>
          <Button onClick={() => openPosition(view.board.position)}>{t("analyse")}</Button>
        </div>
      </div>
    </Stage>
  );
}
