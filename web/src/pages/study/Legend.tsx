import type { JSX } from "preact";
import { NextPiece, ShapePiece, type Spot, SpotPiece } from "../../board/Overlays";
import { CROSS } from "../../board/pieces";
import { Dialog } from "../../parts/dialogs";
import { t } from "../../text";

export function Legend({ onClose }: { onClose: () => void }): JSX.Element {
  const spot = (tone: Spot["tone"], text: string) => (
    <g class={`spot ${tone}`}>
      <SpotPiece tone={tone} text={text} />
    </g>
  );
  const pieces = {
    best: spot("best", "57"),
    good: spot("good", "53"),
    poor: spot("poor", "31"),
    won: spot("won", t("engine.win", { n: 5 })),
    lost: spot("lost", t("engine.loss", { n: 6 })),
    kept: spot("kept", "48"),
    next: <NextPiece color="black" isMain />,
    foul: <path class="foul" d={CROSS} />,
    shape: <ShapePiece color="black" length={4} />,
    holds: <circle class="ring holds" r="0.4" />,
    fault: <circle class="ring fault" r="0.4" />,
  };
  return (
    <Dialog title={t("legend")} onClose={onClose}>
      <ul class="legend">
        {(Object.keys(pieces) as (keyof typeof pieces)[]).map((name) => (
          <li key={name}>
            <svg viewBox="-.5 -.5 1 1" aria-hidden="true">
              {pieces[name]}
            </svg>
            {t(`legend.${name}`)}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
