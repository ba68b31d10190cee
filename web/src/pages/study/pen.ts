// What a click on the board puts there, in place of a stone.

import { useEffect, useState } from "preact/hooks";
import type { StudyView } from "../../api";
import type { Ring } from "../../board/Overlays";
import type { Studied } from "./view";

export type Nib =
  "triangle" | "square" | "circle" | "cross" | "label" | "number" | "arrow" | "erase";

export type Pen = {
  nib: Nib | undefined;
  choose: (nib: Nib | undefined) => void;
  /** The text of the next label or number. */
  label: string;
  setLabel: (label: string) => void;
  onPoint: ((point: string) => void) | undefined;
  rings: Ring[];
};

/** B after A, 10 after 9, and x2 after x1. Any other text stays as it is. */
function following(label: string): string {
  if (/^[a-y]$/i.test(label)) return String.fromCharCode(label.charCodeAt(0) + 1);
  return label.replace(/\d{1,9}$/, (number) => `${Number(number) + 1}`);
}

export function usePen(view: StudyView | undefined, change: Studied["change"]): Pen {
  const [nib, setNib] = useState<Nib>();
  const [label, setLabel] = useState("A");
  const [arrowStart, setArrowStart] = useState<string>();
  const marks = view?.board.marks ?? [];
  useEffect(() => {
    const used = marks.flatMap(([, sign]) => (sign.shape === "label" ? [sign.text] : []));
    let first = nib === "number" ? "1" : "A";
    while (used.includes(first) && following(first) !== first) first = following(first);
    setLabel(first);
    setArrowStart(undefined);
  }, [nib, view?.node]);

  const draw = (nib: Nib, point: string) => {
    if (nib === "arrow") {
      setArrowStart(arrowStart ? undefined : point);
      if (arrowStart && arrowStart !== point)
        void change({ kind: "arrow", from: arrowStart, to: point });
    } else if (nib === "label" || nib === "number") {
      void change({ kind: "mark", point, sign: { shape: "label", text: label } });
      setLabel(following(label));
    } else {
      const isThere = marks.some(([at, { shape }]) => at === point && shape === nib);
      void change({
        kind: "mark",
        point,
        sign: nib === "erase" || isThere ? null : { shape: nib },
      });
    }
  };
  return {
    nib,
    choose: setNib,
    label,
    setLabel,
    onPoint: nib && ((point) => draw(nib, point)),
    rings: arrowStart ? [{ point: arrowStart, tone: "chosen" }] : [],
  };
}
