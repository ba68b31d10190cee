import type { JSX } from "preact";
import { Ground } from "../../board/Ground";
import { Layout, MARGIN } from "../../board/geometry";
import { settings } from "../../lib/settings";
import { Loading, Stage } from "../../parts/Stage";

const SIDE = 15;

/** What a visitor sees while the site's library is on its way. */
export function EmptyTable(): JSX.Element {
  const { style } = settings.value;
  const box = SIDE + 2 * MARGIN;
  return (
    <Stage
      players={[0, 1].map((seat) => <div key={seat} class="player" />)}
      board={
        <div class={`empty-board ${style}`} style={{ "--ratio": 1 }}>
          <svg viewBox={`${-MARGIN} ${-MARGIN} ${box} ${box}`} aria-hidden="true">
            <Ground layout={new Layout({ width: SIDE, height: SIDE }, 0)} look={style} />
          </svg>
        </div>
      }
    >
      <Loading />
    </Stage>
  );
}
