import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Board } from "../../api";
import { range } from "../../board/geometry";
import { changeSettings, settings } from "../../lib/settings";
import { Button, IconButton, Select, Switch } from "../../parts/controls";
import { Line, type LineEvents } from "../../parts/Line";
import { t } from "../../text";
import { inSentence, other, percent } from "../../text/words";
import { type Engine, isForced, rateText, type Search } from "./engine";
import { Legend } from "./Legend";
import { SecondEngine } from "./SecondEngine";

const SEARCHES: Search[] = ["best", "chosen", "fifths", "balance"];
const MOST_LINES = 10;

export function EvaluationBar({ engine }: { engine: Engine }): JSX.Element {
  // It stays where it was until the next position has a rate.
  const rate = useRef(0.5);
  rate.current = engine.blackRate ?? (engine.isOn ? rate.current : 0.5);
  const label = t("engine.bar", { rate: percent(rate.current) });
  return (
    <div
      class="bar"
      role="img"
      aria-label={label}
      title={label}
      style={{ "--share": percent(rate.current) }}
    >
      <div />
    </div>
  );
}

export function EnginePanel({
  engine,
  board,
  onForget,
  ...events
}: LineEvents & { engine: Engine; board: Board; onForget: () => void }): JSX.Element {
  const { analysis, threats, lines, search, known } = engine;
  const [showsLegend, setShowsLegend] = useState(false);
  const counts = range(MOST_LINES).map((index): [number, string] => [index + 1, `×${index + 1}`]);
  const rows = search === "best" && board.due.kind !== "nothing" ? settings.value.lines : 0;
  return (
    <section class="card engine" aria-label={t("engine")}>
      <div class="switches">
        <Switch label={t("engine")} isOn={engine.isOn} onChange={engine.setIsOn} />
        <Switch
          label={t("engine.threats")}
          isOn={engine.showsThreats}
          onChange={engine.setShowsThreats}
        />
        <span class="aside depth" title={analysis && t("engine.nodes", { n: analysis.nodes })}>
          {analysis && t("engine.effort", { depth: analysis.depth })}
        </span>
        <IconButton icon="help" label={t("legend")} onClick={() => setShowsLegend(true)} />
      </div>
      {showsLegend && <Legend onClose={() => setShowsLegend(false)} />}
      {engine.isOn && (
        <>
          <ol class="lines" style={{ "--rows": rows }}>
            {lines.map((line, index) => (
              <li key={index}>
                <b class={`rate ${hasChoice(line.moves) ? "undecided" : line.color}`}>
                  {rateText(line.rate)}
                  {line.rate.mate === null && "%"}
                </b>
                <Line moves={line.moves} {...events} />
              </li>
            ))}
          </ol>
          <div class="inline compact">
            <Select
              label={t("engine.search")}
              value={search}
              options={SEARCHES.map((name) => [name, t(`engine.${name}`)])}
              onChange={engine.setSearch}
            />
            {search === "best" && (
              <Select
                label={t("engine.lines")}
                value={settings.value.lines}
                options={counts}
                onChange={(lines) => changeSettings({ lines })}
              />
            )}
            {search === "fifths" && (
              <Select
                label={t("engine.lines")}
                value={engine.fifths}
                options={counts}
                onChange={engine.setFifths}
              />
            )}
          </div>
          {search === "chosen" && <p class="aside">{t("engine.chosen.how")}</p>}
        </>
      )}
      {engine.isOn && <SecondEngine board={board} {...events} />}
      {known && isForced(known) && (
        <p class="verdict">
          {known.win_rate === 0.5
            ? t(known.source === "proof" ? "proved.draw" : "engine.forcedDraw")
            : t(known.source === "proof" ? "proved.win" : "engine.forcedWin", {
                side: inSentence(known.win_rate > 0.5 ? board.to_move : other(board.to_move)),
              })}
        </p>
      )}
      {!engine.isOn && engine.hasKept && (
        <div class="buttons">
          <Button onClick={onForget}>{t("engine.forget")}</Button>
        </div>
      )}
      {threats && (
        <div class="threats">
          <p class="aside">
            {t(threats.line.length > 0 ? "engine.threat" : "engine.noThreat", {
              side: inSentence(other(board.to_move)),
            })}
          </p>
          <Line moves={threats.line} onPreview={events.onPreview} />
          {threats.defences && (
            <p>
              {threats.defences.length > 0
                ? t("engine.defences", { points: threats.defences.join(" ") })
                : t("engine.noDefence")}
            </p>
          )}
        </div>
      )}
    </section>
  );
}

/** Whether colours are still chosen in a line, so that its rate is a player's and no colour's. */
function hasChoice(moves: { point: string }[]): boolean {
  return moves.some(({ point }) => point === "black" || point === "white");
}
