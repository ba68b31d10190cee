// The moves, in a column for each colour. A variation lies below the move that it replaces.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Grade, TreeNode } from "../api";
import { t } from "../text";
import { actionName } from "../text/words";

export const GLYPHS: Record<string, string> = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  "missed-win": "×",
};

/** More variations of one move start folded, as do those within a variation. */
const MOST_UNFOLDED = 3;

type Props = {
  nodes: TreeNode[];
  current: number;
  grades?: Grade[] | undefined;
  seatName: (seat: number) => string;
  onGo: (node: number) => void;
  onMenu?: (node: number) => void;
};

/** A colour's turn, or the steps that one player takes in an opening. */
type Run = { kind: "black" | "white" | "steps"; nodes: TreeNode[] };

export function MoveTree({ nodes, current, grades, seatName, onGo, onMenu }: Props): JSX.Element {
  const byId = new Map(nodes.map((each) => [each.id, each]));
  const parents = new Map(nodes.flatMap((each) => each.children.map((id) => [id, each.id])));
  const onPath = new Set<number>();
  for (let id: number | undefined = current; id !== undefined; id = parents.get(id)) onPath.add(id);
  const verdicts = new Map(
    grades?.filter((grade) => grade.is_fault).map((grade) => [grade.node, grade.verdict]),
  );
  // By the node that they follow: whether the user has unfolded its variations, or folded them.
  const [chosen, setChosen] = useState<Record<number, boolean>>({});
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    const own = box.current;
    // Not `scrollIntoView`, which would scroll the panels too.
    const observer = new ResizeObserver(() => {
      const shown = own?.querySelector<HTMLElement>("[aria-current]");
      const top = shown ? shown.offsetTop + (shown.offsetHeight - (own?.clientHeight ?? 0)) / 2 : 0;
      own?.scrollTo({ top });
    });
    if (own) observer.observe(own);
    return () => observer.disconnect();
  }, [current]);

  const childrenOf = (node: TreeNode) => node.children.flatMap((id) => byId.get(id) ?? []);
  const move = ({ id, action, color, number }: TreeNode) => {
    const verdict = verdicts.get(id);
    const menu = (event: Event) => {
      event.preventDefault();
      onMenu?.(id);
    };
    return (
      <button
        key={id}
        type="button"
        class={`move ${color ?? "step"} ${verdict ?? ""}`}
        aria-current={id === current || undefined}
        tabIndex={-1}
        data-repeats="move"
        onClick={() => onGo(id)}
        onContextMenu={onMenu && menu}
      >
        {color && <span class="number">{number}</span>}
        {actionName(action) || "◇"}
        {verdict && <b title={t(`verdict.${verdict}`)}>{GLYPHS[verdict]}</b>}
      </button>
    );
  };
  const comment = ({ id, comment }: TreeNode) =>
    comment && (
      <span key={`comment ${id}`} class="remark">
        {comment}
      </span>
    );
  const variations = (parent: TreeNode, isNested: boolean) => {
    const others = childrenOf(parent).slice(1);
    if (others.length === 0 && !parent.has_more) return null;
    const isUnfolded = chosen[parent.id] ?? (!isNested && others.length <= MOST_UNFOLDED);
    const label = isUnfolded ? t("moves.fold") : t("moves.unfold", { n: others.length });
    return (
      <div key={`after ${parent.id}`} class="variations">
        {others.length > 0 && (
          <button
            type="button"
            class="fold"
            aria-expanded={isUnfolded}
            aria-label={label}
            title={label}
            onClick={() => setChosen({ ...chosen, [parent.id]: !isUnfolded })}
          >
            {isUnfolded ? "−" : `+${others.length}`}
          </button>
        )}
        <div>
          {others.filter((other) => isUnfolded || onPath.has(other.id)).map(variation)}
          {parent.has_more && <span class="more">…</span>}
        </div>
      </div>
    );
  };
  const variation = (first: TreeNode) => {
    const parts = [move(first), comment(first), null as JSX.Element | null];
    for (let node: TreeNode | undefined = first; node; node = childrenOf(node)[0]) {
      const [next] = childrenOf(node);
      parts.push(next ? move(next) : null, next ? comment(next) : null, variations(node, true));
    }
    return (
      <div key={first.id} class="variation">
        {parts}
      </div>
    );
  };
  const cell = ({ kind, nodes }: Run) => {
    const actor = nodes[0]?.actor ?? null;
    return (
      <div key={`run ${nodes[0]?.id}`} class={`run ${kind}`}>
        {kind === "steps" && actor !== null && <span class="aside">{seatName(actor)}:</span>}
        {nodes.map(move)}
      </div>
    );
  };
  const mainLine = (root: TreeNode) => {
    const parts: (Run | JSX.Element | "" | null)[] = [comment(root)];
    let run: Run | undefined;
    for (let node: TreeNode | undefined = root; node; node = childrenOf(node)[0]) {
      const [next] = childrenOf(node);
      if (next) {
        const kind = next.color ?? "steps";
        if (run?.kind !== kind || run.nodes[0]?.actor !== next.actor) {
          run = { kind, nodes: [] };
          parts.push(run);
        }
        run.nodes.push(next);
      }
      const between = [next ? comment(next) : null, variations(node, false)].filter(Boolean);
      parts.push(...between);
      if (between.length > 0) run = undefined;
    }
    return parts.map((part) => (part && "nodes" in part ? cell(part) : part));
  };
  const [root] = nodes;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="moves" ref={box} tabIndex={0} aria-label={t("moves")}>
      {root && nodes.length > 1 ? (
        <>
          <span class="column black">{t("black")}</span>
          <span class="column white">{t("white")}</span>
          {mainLine(root)}
        </>
      ) : (
        <p class="aside">{t("moves.none")}</p>
      )}
    </section>
  );
}
