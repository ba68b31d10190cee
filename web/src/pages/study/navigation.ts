import type { StudyView } from "../../api";

export type Step = "first" | "back" | "next" | "last" | "above" | "below";

export const STEPS: Record<string, Step> = {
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
export function stepFrom({ tree, node }: StudyView, step: Step): number | undefined {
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
