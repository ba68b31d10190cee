import type { JSX } from "preact";
import type { Entry } from "../api";
import { t } from "../text";
import { termsName } from "../text/words";
import { Button } from "./controls";

export const SCORES = { "black-wins": "1–0", "white-wins": "0–1", draw: "½–½", unknown: "" };

export function entryName({ id, players, title }: Entry): string {
  const names = players.some(Boolean) && players.map((name) => name || "?").join(" – ");
  return names || title || t("library.unnamed", { n: `${id}` });
}

export function GameRow({ entry, onOpen }: { entry: Entry; onOpen: () => unknown }): JSX.Element {
  const { players, title, terms, result, date, moves } = entry;
  const facts = [
    players.some(Boolean) && title,
    date,
    termsName(terms),
    t("library.moves", { n: moves }),
  ];
  return (
    <Button kind="game" onClick={onOpen}>
      <span class="names">{entryName(entry)}</span>
      <span class="score">{SCORES[result]}</span>
      <span class="aside">{facts.filter(Boolean).join(" · ")}</span>
    </Button>
  );
}
