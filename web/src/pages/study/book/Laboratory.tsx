// The tools for Swap2 and renju.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board, Experiment, Row, Side, Tool } from "../../../api";
import { useCall } from "../../../lib/calls";
import { isSamePosition } from "../../../lib/place";
import { Button, Select, Switch } from "../../../parts/controls";
import { t } from "../../../text";
import { other, percent } from "../../../text/words";
import type { Events } from "./Explorer";

const TOOLS: Tool[] = ["even", "traps", "fifths"];

type Props = Events & { board: Board; onBusy: (isBusy: boolean) => void };

const rated = (moves: [string, number][]) =>
  moves.map(([point, rate]) => `${point}\u00a0${percent(rate)}`).join(", ");

function rowLines(row: Row): string[] {
  if (row.kind === "fourth") {
    const [n, rate] = row.soosyrv;
    const taraguchi = row.taraguchi === null ? "–" : percent(row.taraguchi);
    return [
      t("laboratory.values", { n, soosyrv: percent(rate), taraguchi }),
      t("laboratory.fifthsAre", { moves: rated(row.fifths) }),
    ];
  }
  const value = t("engine.bar", { rate: percent(row.black_win_rate) });
  if (row.kind === "even") return [value];
  return [
    value,
    t("laboratory.holding", { moves: rated(row.holding) }),
    t("laboratory.failing", { moves: rated(row.failing) }),
  ];
}

export function Laboratory({ board, onBusy, onPlay, onPreview }: Props): JSX.Element {
  const [tool, setTool] = useState<Tool>("even");
  const [addsTwo, setAddsTwo] = useState(false);
  const [run, setRun] = useState<{ asked: Experiment; count: number }>();
  const { reply, update, refusal, isDone, stop } = useCall("laboratory", run?.asked, run?.count);
  const isRunning = run !== undefined && !isDone;
  useEffect(() => {
    onBusy(isRunning);
    return () => onBusy(false);
  }, [isRunning]);

  const rows = reply ?? update ?? [];
  const isHere = isSamePosition(run?.asked.position, board.position);
  const start = () =>
    setRun({
      asked: { position: board.position, tool, adds_two: addsTwo },
      count: (run?.count ?? 0) + 1,
    });
  const colorOf = (at: number): Side => (at % 2 ? other(board.to_move) : board.to_move);
  const preview = (stones: string[]) =>
    stones.map((point, at) => ({ point, color: colorOf(at), number: at + 1 }));
  return (
    <>
      <Select
        label={t("laboratory.find")}
        value={tool}
        options={TOOLS.map((name) => [name, t(`laboratory.${name}`)])}
        onChange={setTool}
      />
      <p class="aside">{t(`laboratory.${tool}.about`)}</p>
      {tool !== "fifths" && (
        <Switch label={t("laboratory.two")} isOn={addsTwo} onChange={setAddsTwo} />
      )}
      {isRunning ? (
        <>
          <progress aria-label={t("checking")} />
          <Button onClick={stop}>{t("book.stop")}</Button>
        </>
      ) : (
        <Button kind="primary" disabled={board.due.kind === "nothing"} onClick={start}>
          {t("search.start")}
        </Button>
      )}
      {isDone && !refusal && rows.length === 0 && <p class="aside">{t("laboratory.none")}</p>}
      {rows.length > 0 && !isHere && <p class="aside">{t("prove.elsewhere")}</p>}
      <ul class="findings" onPointerLeave={() => onPreview(undefined)}>
        {rows.map((row) => (
          <li key={row.stones.join()}>
            <button
              type="button"
              class="finding"
              onClick={() => isHere && onPlay(...row.stones)}
              onPointerEnter={() => isHere && onPreview(preview(row.stones))}
            >
              <b>{row.stones.join(" ")}</b>
              {rowLines(row).map((line) => (
                <span key={line}>{line}</span>
              ))}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
