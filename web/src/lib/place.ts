// Where the analysis board is, as an address.

import type { Position, Source } from "../api";
import { go, join, linkedPosition, positionQuery, split, toNumber } from "./route";

export type Place = {
  source: Source;
  /** Without it, where the source usually opens. */
  node?: number | undefined;
  /** How the view is turned: see `board/geometry.ts`. */
  turn?: number;
  /** Whether the editor is open, or a review is to start. */
  task?: "edit" | "review" | undefined;
};

const PATHS = { study: "study", game: "played", database: "game" } as const;

/** The first words of the addresses that lead to the analysis board. */
export const STUDY_PATHS: string[] = ["open", ...Object.values(PATHS)];

export function placeRoute({ source, node, turn, task }: Place): string {
  const view = { turn: turn ? `${turn}` : "", task: task ?? "" };
  return source.from === "position"
    ? join("open", { ...positionQuery(source.position), node: `${node ?? ""}`, ...view })
    : join([PATHS[source.from], source.id, ...(node === undefined ? [] : [node])].join("/"), view);
}

export function placeOf(route: string): Place {
  const { parts, query } = split(route);
  const from = (["study", "game", "database"] as const).find((from) => PATHS[from] === parts[0]);
  const id = toNumber(parts[1]);
  return {
    source:
      from && id !== undefined
        ? { from, id }
        : { from: "position", position: linkedPosition(query) },
    node: toNumber(parts[2] ?? query.get("node")),
    turn: (toNumber(query.get("turn")) ?? 0) % 8,
    task: (["edit", "review"] as const).find((task) => task === query.get("task")),
  };
}

export function openPosition(position: Position, task?: "review"): void {
  go(placeRoute({ source: { from: "position", position }, task }));
}

export function isSamePosition(one: Position | undefined, other: Position | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
