import type { NewGame, Terms } from "../api";
import type { Language } from "../text";
import { keptStore } from "./store";

export const USUAL_TERMS: Terms = { rules: "standard", size: "", opening: "none" };

export type Settings = {
  language: "auto" | Language;
  theme: "auto" | "light" | "dark";
  style: "wood" | "paper";
  numbers: boolean;
  sound: boolean;
  isEngineOn: boolean;
  /** The engine's lines in an analysis. */
  lines: number;
  /** For an analysis; 0 leaves it to the machine. */
  threads: number;
  /** For an analysis, in MiB; 0 leaves it to the machine. */
  memory: number;
  /** The name of another program that analyses too; empty for none. */
  secondEngine: string;
  game: Omit<NewGame, "names" | "date">;
  /** Of two players at one screen; empty for the usual. */
  names: [string, string];
};

export const settings = keptStore<Settings>("settings", "localStorage", {
  language: "auto",
  theme: "auto",
  style: "wood",
  numbers: false,
  sound: true,
  isEngineOn: true,
  lines: 3,
  threads: 0,
  memory: 0,
  secondEngine: "",
  game: { terms: USUAL_TERMS, level: 3, engine_begins: false, clock: null },
  names: ["", ""],
});

export function changeSettings(change: Partial<Settings>): void {
  settings.set({ ...settings.value, ...change });
}

/** Where this tab last was in each part of the app. Tabs do not share it. */
export const places = keptStore<Record<string, string>>("places", "sessionStorage", {});
