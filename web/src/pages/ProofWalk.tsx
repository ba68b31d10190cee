import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Walked } from "../api";
import { Board } from "../board/Board";
import { useReconnections, useView } from "../lib/calls";
import { call } from "../lib/connection";
import { download } from "../lib/files";
import { openPosition } from "../lib/place";
import { replaceLater } from "../lib/route";
import { Button } from "../parts/controls";
import { Loading, Stage } from "../parts/Stage";
import { useTurn } from "../parts/turn";
import { t } from "../text";
import { actionName, inSentence, other, termsName } from "../text/words";

type View = Walked & { defences: string[] };

/** Plays against a proof. That of id 0 is built in, and starts from the empty board. */
export function ProofWalk({ proof, defences }: { proof: number; defences: string[] }): JSX.Element {
  const [view, enqueue] = useView<View>();
  const walk = (change: (defences: string[]) => string[]) =>
    enqueue(async (view) => {
      const [next, replace] = [change(view?.defences ?? []), replaceLater()];
      if (next.join() === view?.defences.join()) return;
      const walked = await call("walk", { proof, defences: next }).catch((cause) => {
        // An address that leads nowhere.
        if (!view && !["offline", "not-loaded"].includes(cause.code))
          replace(next.length > 0 ? `proof/${proof}` : "proof");
        throw cause;
      });
      replace(`proof/${proof}/${next.join()}`);
      return { ...walked, defences: next };
    });
  useEffect(() => void walk(() => defences), [defences.join(), useReconnections()]);
  const turn = useTurn(view?.board, (action) => walk((earlier) => [...earlier, action]));
  if (!view) return <Loading text={t("proof.loading")} />;

  const sides = {
    winner: inSentence(view.winner, view.board),
    loser: inSentence(other(view.winner), view.board),
  };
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
        <h2>{t(proof === 0 ? "proof.beat" : "proof.walk")}</h2>
        {turn.prompt}
        <p>{t(proof === 0 ? "proof.beat.about" : "proof.walk.about", sides)}</p>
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
