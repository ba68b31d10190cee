import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../board/geometry";
import { t } from "../text";
import { Select } from "./controls";

const USUAL_SIDES = [9, 11, 13, 15, 17, 19, 20];
const LEAST_SIDE = 5;
const MOST_SIDE = 26;
const OTHER = "other";

/** Sizes are written as 15x15. An empty one is the rule set's own. */
export function SizeFields({
  size,
  own,
  onChange,
}: {
  size: string;
  own: string;
  onChange: (size: string) => void;
}): JSX.Element {
  const [wantsOther, setWantsOther] = useState(false);
  const [width = 15, height = width] = (size || own).split(/\D+/).filter(Boolean).map(Number);
  const now = `${width}x${height}`;
  const usual = [...new Set([own, ...USUAL_SIDES.map((side) => `${side}x${side}`)])].sort(
    (a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10),
  );
  const isOther = wantsOther || !usual.includes(now);
  const sides = range(MOST_SIDE + 1)
    .slice(LEAST_SIDE)
    .map((side): [number, string] => [side, `${side}`]);
  return (
    <>
      <Select
        label={t("terms.size")}
        value={isOther ? OTHER : now}
        options={[
          ...usual.map((size): [string, string] => [size, size.replace("x", "×")]),
          [OTHER, t("terms.otherSize")],
        ]}
        onChange={(size) => {
          setWantsOther(size === OTHER);
          if (size !== OTHER) onChange(size);
        }}
      />
      {isOther && (
        <>
          <Select
            label={t("terms.width")}
            value={width}
            options={sides}
            onChange={(width) => onChange(`${width}x${height}`)}
          />
          <Select
            label={t("terms.height")}
            value={height}
            options={sides}
            onChange={(height) => onChange(`${width}x${height}`)}
          />
        </>
      )}
    </>
  );
}
