import type { ComponentChildren, JSX } from "preact";
import type { Board, Entry, Played, Stone } from "../../api";
import type { Turn } from "../../board/geometry";
import { useCall } from "../../lib/calls";
import { changes } from "../../lib/changes";
import { openGame, searchRoute } from "../../lib/search";
import { useStore } from "../../lib/store";
import { GameRow } from "../../parts/GameRow";
import { language, t } from "../../text";
import { actionName, percent } from "../../text/words";

const RESULTS = ["black-wins", "draw", "white-wins"] as const;

type Props = {
  board: Board;
  turn: Turn;
  onPlay: (action: string) => void;
  onPreview: (moves: Stone[] | undefined) => void;
};

function Results({ results }: Pick<Played, "results">): JSX.Element {
  const finished = results[0] + results[1] + results[2] || 1;
  return (
    <span class="results">
      {RESULTS.map((result, index) => {
        const share = (results[index] ?? 0) / finished;
        return (
          <span
            key={result}
            class={result}
            title={t(`result.${result}`)}
            style={{ flexGrow: share }}
          >
            {share >= 0.18 && percent(share)}
          </span>
        );
      })}
    </span>
  );
}

export function Explorer({ board, turn, onPlay, onPreview }: Props): JSX.Element {
  const { position, to_move: color } = board;
  const { reply, earlier: found } = useCall("explore", { position }, useStore(changes.database));
  const nextMove = (point: string, count: number, results?: ComponentChildren) => (
    <li key={point}>
      <button
        type="button"
        class="next-move"
        onClick={() => reply && onPlay(point)}
        onPointerEnter={() => onPreview([{ point, color, number: 1 }])}
      >
        <b>{actionName(point)}</b>
        <span>{count.toLocaleString(language())}</span>
        {results}
      </button>
    </li>
  );
  const records = (entries: Entry[]) => (
    <ul class="games">
      {entries.map((entry) => (
        <li key={entry.id}>
          <GameRow entry={entry} onOpen={() => openGame(entry.id, position, turn)} />
        </li>
      ))}
    </ul>
  );
  if (!found) return <div class="tool" />;
  return (
    <div class="tool">
      {found.games > 0 && <p class="aside">{t("explorer.games", { n: found.games })}</p>}
      {found.games + found.latest_with_variations.length === 0 && (
        <p class="aside">{t("explorer.none")}</p>
      )}
      <ul class="explorer" onPointerLeave={() => onPreview(undefined)}>
        {found.moves.map(({ point, games, results }) =>
          nextMove(point, games, <Results results={results} />),
        )}
      </ul>
      {records(found.latest)}
      {found.latest_with_variations.length > 0 && (
        <>
          <p class="aside">{t("explorer.variations")}</p>
          <ul class="explorer others" onPointerLeave={() => onPreview(undefined)}>
            {found.variations.map(({ point, records }) => nextMove(point, records))}
          </ul>
          {records(found.latest_with_variations)}
        </>
      )}
      {found.games + found.latest_with_variations.length > 0 && (
        <a class="button" href={`#/${searchRoute({ position })}`}>
          {t("explorer.all")}
        </a>
      )}
    </div>
  );
}
