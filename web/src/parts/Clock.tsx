import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ClockFaces } from "../api";

const TICK_MILLISECONDS = 100;
const HURRY_MILLISECONDS = 10_000;

/** Counts down from the last reading. The page never decides that a flag has fallen. */
export function Clock({
  faces,
  seat,
  onFlag,
}: {
  faces: ClockFaces;
  seat: number;
  onFlag: () => void;
}): JSX.Element {
  const readAt = useMemo(() => performance.now(), [faces]);
  const [, setNow] = useState(0);
  const isRunning = faces.running === seat;
  const left = Math.max(
    0,
    (faces.milliseconds[seat] ?? 0) - (isRunning ? performance.now() - readAt : 0),
  );
  useEffect(() => {
    if (!isRunning) return;
    const ticks = setInterval(() => setNow(performance.now()), TICK_MILLISECONDS);
    const flag = setTimeout(onFlag, Math.min(left, 2 ** 30) + TICK_MILLISECONDS);
    return () => {
      clearInterval(ticks);
      clearTimeout(flag);
    };
  }, [faces]);
  const seconds = Math.floor(left / 1000);
  const tenths = left < HURRY_MILLISECONDS ? `.${Math.floor(left / 100) % 10}` : "";
  return (
    <span class={`clock ${left < HURRY_MILLISECONDS ? "hurry" : ""}`} role="timer">
      {Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, "0")}
      {tenths}
    </span>
  );
}
