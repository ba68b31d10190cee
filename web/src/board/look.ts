import type { Board } from "../api";
import { settings } from "../lib/settings";

/** Stones on wood, X and O on paper, or discs in a rack. */
export type Look = "wood" | "paper" | "rack";

export function lookOf({ surface }: Pick<Board, "surface">): Look {
  return surface === "rack" ? "rack" : surface === "cells" ? "paper" : settings.value.style;
}
