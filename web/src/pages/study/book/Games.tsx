import type { ComponentChildren, JSX } from "preact";
import type { Board, Entry, Played, Side } from "../../../api";
import type { Turn } from "../../../board/geometry";
import { useCall } from "../../../lib/calls";
import { changes } from "../../../lib/changes";
import { openGame, searchOf, searchRoute } from "../../../lib/search";
import { keptStore, useStore } from "../../../lib/store";
import { Input, Select } from "../../../parts/controls";
import { GameRow } from "../../../parts/GameRow";
import { language, t } from "../../../text";
import { actionName, percent } from "../../../text/words";
import type { Events } from "./Explorer";

const RESULTS = ["black-wins", "draw", "white-wins"] as const;

/** Whose games are explored. It outlasts the position, as when one prepares for an opponent. */
const whose = keptStore<{ player: string; color: Side | "" }>("explored", "sessionStorage", {
  player: "",
  color: "",
});

/** The children follow the games' moves. */
type Props = Events & { board: Board; turn: Turn; children: ComponentChildren };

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

export function Games({ board, turn, onPlay, onPreview, children }: Props): JSX.Element {
  const { position, to_move: color } = board;
  const { player, color: had } = useStore(whose);
  const among = player.trim()
    ? { ...searchOf(new URLSearchParams({ player })), color: had || undefined }
    : undefined;
  const { reply, earlier: found } = useCall(
    "explore",
    { position, among },
    useStore(changes.database),
  );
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
  if (!found) return <div />;
  const hasAny = found.games + found.latest_with_variations.length > 0;
  return (
    <>
      {(hasAny || player) && (
        <div class="inline">
          <Input
            label={t("search.player")}
            value={player}
            onChange={(player) => whose.set({ player, color: had })}
          />
          {player && (
            <Select<Side | "">
              label={t("explorer.color")}
              value={had}
              options={[
                ["", t("search.any")],
                ["black", t("black")],
                ["white", t("white")],
              ]}
              onChange={(color) => whose.set({ player, color })}
            />
          )}
        </div>
      )}
      {found.games > 0 && <p class="aside">{t("explorer.games", { n: found.games })}</p>}
      {!hasAny && <p class="aside">{player ? t("library.found", { n: 0 }) : t("explorer.none")}</p>}
      <ul class="explorer" onPointerLeave={() => onPreview(undefined)}>
        {found.moves.map(({ point, games, results }) =>
          nextMove(point, games, <Results results={results} />),
        )}
      </ul>
      {children}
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
      {hasAny && (
        <a class="button" href={`#/${searchRoute({ position, player })}`}>
          {t("explorer.all")}
        </a>
      )}
    </>
  );
}
