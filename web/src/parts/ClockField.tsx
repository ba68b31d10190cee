import type { JSX } from "preact";
import type { TimeControl } from "../api";
import { t } from "../text";
import { Select } from "./controls";

/** Minutes, and seconds for each move. */
const CLOCKS = ["1+0", "1+2", "3+2", "5+3", "10+0", "10+5", "15+10", "30+20", "120+30"];

function control(name: string): TimeControl {
  const [minutes = 0, increment = 0] = name.split("+").map(Number);
  return { seconds: 60 * minutes, increment };
}

export function clockName({ seconds, increment }: TimeControl): string {
  return t("play.clockOf", { minutes: seconds / 60, seconds: increment });
}

export function ClockField({
  clock,
  onChange,
}: {
  clock: TimeControl | null;
  onChange: (clock: TimeControl | null) => void;
}): JSX.Element {
  return (
    <Select
      label={t("play.clock")}
      value={clock ? `${clock.seconds / 60}+${clock.increment}` : ""}
      options={[
        ["", t("play.noClock")],
        ...CLOCKS.map((name): [string, string] => [name, clockName(control(name))]),
      ]}
      onChange={(name) => onChange(name ? control(name) : null)}
    />
  );
}
