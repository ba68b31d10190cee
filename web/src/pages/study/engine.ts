// The searches of the analysis board, and what they draw on it.

import { useEffect, useState } from "preact/hooks";
import type { AnalysisView, Known, LineView, Rate, Side, StudyView, ThreatsView } from "../../api";
import type { Overlay, Spot } from "../../board/Overlays";
import { useCall } from "../../lib/calls";
import { changeSettings, settings } from "../../lib/settings";
import { t } from "../../text";

export type Search = "best" | "chosen" | "fifths" | "balance";

/** A move that costs less than this is drawn as good. */
const GOOD = 0.08;

export type Engine = ReturnType<typeof useEngine>;

/** Such as 57, or W5 for a win within five stones. */
export function rateText({ win_rate, mate }: Rate): string {
  if (mate === null) return `${Math.min(99, Math.max(1, Math.round(100 * win_rate)))}`;
  return t(mate > 0 ? "engine.win" : "engine.loss", { n: Math.abs(mate) });
}

function lineSpots(line: LineView, best: LineView | undefined): Spot[] {
  const loss = Math.abs((best?.rate.win_rate ?? 0) - line.rate.win_rate);
  const estimate = line === best ? "best" : loss < GOOD ? "good" : "poor";
  return line.spots.map(([point, rate]) => ({
    point,
    text: rateText(rate),
    tone: rate.mate === null ? estimate : rate.mate > 0 ? "won" : "lost",
  }));
}

/** Whether it is a result, by a proof or by the engine, and no estimate. */
export function isForced(known: Known | null | undefined): boolean {
  return known?.source === "proof" || known?.source === "mate";
}

function keptSpot([point, known]: [string, Known]): Spot {
  const { win_rate } = known;
  if (!isForced(known)) return { point, text: rateText({ win_rate, mate: null }), tone: "kept" };
  if (win_rate === 0.5) return { point, text: "=", tone: "kept" };
  return {
    point,
    text: t(win_rate > 0.5 ? "engine.win" : "engine.loss"),
    tone: win_rate > 0.5 ? "won" : "lost",
  };
}

/** Without a view, nothing is searched. `onStored` is called once a result has been stored. */
export function useEngine(view: StudyView | undefined, onStored: () => void) {
  const isOn = settings.value.isEngineOn;
  const setIsOn = (isEngineOn: boolean) => changeSettings({ isEngineOn });
  const [isPaused, setIsPaused] = useState(false);
  const [showsThreats, setShowsThreats] = useState(false);
  const [search, setSearch] = useState<Search>("best");
  const [fifths, setFifths] = useState(5);
  const [picked, setPicked] = useState<{ at?: string; points: string[] }>({ points: [] });

  const board = view?.board;
  const at = JSON.stringify(board?.position);
  const position = board && board.due.kind !== "nothing" && !isPaused ? board.position : undefined;
  const only = search === "chosen" && picked.at === at ? picked.points : [];
  const wanted = search === "fifths" ? fifths : only.length || settings.value.lines;
  const analyses = isOn && search !== "balance" && (search !== "chosen" || only.length > 0);
  const { threads, memory } = settings.value;
  const resources = { threads: threads || undefined, memory: memory || undefined };
  const analysed = useCall(
    "analyse",
    position && analyses
      ? { position, lines: wanted, only, distinct: search === "fifths", ...resources }
      : undefined,
  );
  const balanced = useCall(
    "balance",
    position && isOn && search === "balance" ? { position } : undefined,
  );
  const threatened = useCall("threats", position && showsThreats ? { position } : undefined);
  useEffect(() => void (analysed.reply && onStored()), [analysed.reply]);

  const analysis: AnalysisView | undefined = analysed.reply ?? analysed.update;
  const threats: ThreatsView | undefined = threatened.reply ?? threatened.update;
  const lines = analysis?.lines ?? balanced.update ?? [];
  const kept = view?.known_moves.map(keptSpot) ?? [];
  const isDecided = (spot: Spot) => spot.tone === "won" || spot.tone === "lost";
  const live = lines.flatMap((line) => lineSpots(line, lines[0]));
  const overlay: Overlay = {
    // A forced result outweighs an estimate, whichever is the newer.
    spots: [...kept, ...live, ...kept.filter(isDecided), ...live.filter(isDecided)],
    rings: [
      ...only.map((point) => ({ point, tone: "chosen" as const })),
      ...(threats?.defences ?? []).map((point) => ({ point, tone: "holds" as const })),
    ],
    shapes: threats?.shapes ?? [],
  };

  const forBlack = (rate: number | undefined, side: Side | undefined) =>
    rate === undefined || side === "black" ? rate : 1 - rate;
  const best = search === "best" || search === "fifths" ? lines[0] : undefined;
  const searched = forBlack(best?.rate.win_rate, best?.color);
  const stored = forBlack(view?.known?.win_rate, board?.to_move);
  const ongoing = isForced(view?.known) ? stored : (searched ?? stored);
  const winner = board?.due.kind === "nothing" ? board.due.ending.winner : undefined;
  const blackRate =
    winner === undefined ? ongoing : winner === null ? 0.5 : Number(winner === "black");

  const pick = (point: string) => {
    const isFoul = board?.fouls_for === board?.to_move && board?.fouls.includes(point);
    const isPlayable = board?.clicks.some(([, landing]) => landing === point) && !isFoul;
    if (isPlayable)
      setPicked({
        at,
        points: only.includes(point) ? only.filter((other) => other !== point) : [...only, point],
      });
  };
  const onPick = isOn && search === "chosen" ? pick : undefined;
  return {
    isOn,
    setIsOn,
    setIsPaused,
    showsThreats,
    setShowsThreats,
    search,
    setSearch,
    fifths,
    setFifths,
    known: view?.known,
    hasKept: kept.length > 0 || Boolean(view?.known),
    analysis,
    threats,
    lines,
    overlay,
    blackRate,
    onPick,
  };
}
