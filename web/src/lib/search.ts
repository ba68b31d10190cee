// A search of the database, as an address: so Back, a reload and a link all keep it.

import type { Position, Search } from "../api";
import { compose, type Turn } from "../board/geometry";
import { call } from "./connection";
import { complain } from "./notices";
import { placeRoute } from "./place";
import { go, join, linkedPosition, positionQuery, toNumber } from "./route";

export const TEXTS = [
  "player",
  "opponent",
  "event",
  "since",
  "until",
  "result",
  "rules",
  "opening",
] as const;

export type Text = (typeof TEXTS)[number];

export function searchOf(query: URLSearchParams): Search {
  const texts = Object.fromEntries(TEXTS.map((name) => [name, query.get(name) ?? ""]));
  const position = query.get("position");
  return {
    ...(texts as Record<Text, string>),
    position: position ? linkedPosition(new URLSearchParams(position)) : null,
    is_oldest_first: query.get("order") === "oldest",
    page: Math.min(toNumber(query.get("page")) ?? 0, 1_000_000),
  };
}

export function searchRoute(search: Partial<Search>): string {
  return join("library", {
    ...Object.fromEntries(TEXTS.map((name) => [name, search[name] ?? ""])),
    position: search.position ? `${new URLSearchParams(positionQuery(search.position))}` : "",
    order: search.is_oldest_first ? "oldest" : "",
    page: search.page ? `${search.page}` : "",
  });
}

/** With a position, the game opens there, and is turned to look as that did. */
export async function openGame(
  id: number,
  position: Position | null,
  turn: Turn = 0,
): Promise<void> {
  const found = position && (await call("locate", { id, position }).catch(complain));
  const place = found ? { node: found.node, turn: compose(found.turn, turn) } : {};
  go(placeRoute({ source: { from: "database", id }, ...place }));
}
