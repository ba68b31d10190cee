import type { JSX } from "preact";
import type { Board, Stone } from "../../api";
import { useCall } from "../../lib/calls";
import { changes } from "../../lib/changes";
import { openStudy } from "../../lib/files";
import { useStore } from "../../lib/store";
import { GameRow } from "../../parts/GameRow";
import { language, t } from "../../text";
import { actionName, percent } from "../../text/words";

const RESULTS = ["black-wins", "draw", "white-wins"] as const;

type Props = {
  board: Board;
  onPlay: (action: string) => void;
  onPreview: (moves: Stone[] | undefined) => void;
};

export function Explorer({ board, onPlay, onPreview }: Props): JSX.Element {
  const { position, to_move: color } = board;
  const { reply, earlier: found } = useCall("explore", { position }, useStore(changes.database));
  return (
    <div class="tool">
      {found && (
        <p class="aside">
          {found.games > 0 ? t("explorer.games", { n: found.games }) : t("explorer.none")}
        </p>
      )}
      <ul class="explorer" onPointerLeave={() => onPreview(undefined)}>
        {found?.moves.map(({ point, games, results }) => {
          const shares = results.map(
            (count) => count / (results[0] + results[1] + results[2] || 1),
          );
          return (
            <li key={point}>
              <button
                type="button"
                class="next-move"
                onClick={() => reply && onPlay(point)}
                onPointerEnter={() => onPreview([{ point, color, number: 1 }])}
              >
                <b>{actionName(point)}</b>
                <span>{games.toLocaleString(language())}</span>
                <span class="results">
                  {RESULTS.map((result, index) => (
                    <span
                      key={result}
                      class={result}
                      title={t(`result.${result}`)}
                      style={{ flexGrow: shares[index] }}
                    >
                      {(shares[index] ?? 0) >= 0.18 && percent(shares[index] ?? 0)}
                    </span>
                  ))}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
      <ul class="games">
        {found?.latest.map((entry) => (
          <li key={entry.id}>
            <GameRow
              entry={entry}
              onOpen={() => openStudy({ from: "database", id: entry.id, position })}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
