import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { TreeNode } from "../api";
import { t } from "../text";
import { IconButton } from "./controls";

export type Step = "first" | "back" | "next" | "last" | "above" | "below";

const KEYS: Record<string, Step> = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "next",
  End: "last",
  ArrowUp: "above",
  ArrowDown: "below",
};

export function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest("input[type=text], textarea, select, dialog") !== null
  );
}

/** The node that a step leads to, if there is one. Up and down go through the alternatives to a move. */
export function stepFrom(tree: TreeNode[], node: number, step: Step): number | undefined {
  const firstChildren = new Map(tree.map((each) => [each.id, each.children[0]]));
  const parent = tree.find((each) => each.children.includes(node));
  const sibling = (offset: number) => parent?.children[parent.children.indexOf(node) + offset];
  switch (step) {
    case "first":
      return 0;
    case "back":
      return parent?.id;
    case "next":
      return firstChildren.get(node);
    case "above":
      return sibling(-1);
    case "below":
      return sibling(1);
    case "last": {
      let last = node;
      for (let next = firstChildren.get(last); next !== undefined; next = firstChildren.get(last))
        last = next;
      return last;
    }
  }
}

/** The four buttons that go through the moves. The keys do too, while it is shown. */
export function Stepper({ onStep }: { onStep: (step: Step) => void }): JSX.Element {
  const latest = useRef(onStep);
  latest.current = onStep;
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const step = KEYS[event.key];
      if (!step || isTyping(event) || event.altKey || event.metaKey) return;
      event.preventDefault();
      latest.current(step);
    };
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <div class="stepper">
      {(["first", "back", "next", "last"] as const).map((name) => (
        <IconButton
          key={name}
          icon={name}
          label={t(`go.${name}`)}
          repeats
          onClick={() => onStep(name)}
        />
      ))}
    </div>
  );
}
