import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Grade, TreeNode } from "../api";
import { t } from "../text";
import { actionName } from "../text/words";

export const GLYPHS: Record<string, string> = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  "missed-win": "×",
};

type Props = {
  nodes: TreeNode[];
  current: number;
  grades?: Grade[] | undefined;
  onGo?: (node: number) => void;
};

/** The moves as running text, with each variation set off below the move that it replaces. */
export function MoveTree({ nodes, current, grades, onGo }: Props): JSX.Element {
  const byId = new Map(nodes.map((each) => [each.id, each]));
  const verdicts = new Map(
    grades?.filter((grade) => grade.is_fault).map((grade) => [grade.node, grade.verdict]),
  );
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    // Not `scrollIntoView`, which on a phone would scroll the board away.
    const shown = box.current?.querySelector<HTMLElement>("[aria-current]");
    box.current?.scrollTo({ top: shown ? shown.offsetTop - box.current.clientHeight / 2 : 0 });
  }, [current]);

  const move = ({ id, action, color, number, has_comment }: TreeNode) => {
    const verdict = verdicts.get(id);
    const content = (
      <>
        {color && <span class="number">{number}</span>}
        {actionName(action) || "◇"}
        {verdict && <b title={t(`verdict.${verdict}`)}>{GLYPHS[verdict]}</b>}
        {has_comment && <i title={t("notes.comment")}>•</i>}
      </>
    );
    const shared = {
      class: `move ${color ?? "step"} ${verdict ?? ""}`,
      "aria-current": id === current || undefined,
    };
    return onGo ? (
      <button key={id} type="button" tabIndex={-1} onClick={() => onGo(id)} {...shared}>
        {content}
      </button>
    ) : (
      <span key={id} {...shared}>
        {content}
      </span>
    );
  };
  const after = (start: TreeNode | undefined) => {
    const parts: JSX.Element[] = [];
    for (let each = start; each; ) {
      const [main, ...others] = each.children.flatMap((id) => byId.get(id) ?? []);
      if (main) parts.push(move(main));
      for (const other of others) {
        parts.push(
          <div key={`from ${other.id}`} class="variation">
            {move(other)}
            {after(other)}
          </div>,
        );
      }
      if (each.has_more)
        parts.push(
          <span key={`more ${each.id}`} class="more">
            …
          </span>,
        );
      each = main;
    }
    return parts;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="moves" ref={box} tabIndex={0} aria-label={t("moves")}>
      {nodes.length > 1 ? after(nodes[0]) : <p class="aside">{t("moves.none")}</p>}
    </section>
  );
}
