// Comments and titles on their way to the library. What cannot be sent is kept in the browser, so it
// outlasts another move, a reload and a closed tab.

import type { Source, StudyView } from "../api";
import { t } from "../text";
import { ownVersions } from "./changes";
import { call, connection, isRefusal } from "./connection";
import { notify, reasons } from "./notices";
import { Store } from "./store";

export type Field = { source: Source; node: number; kind: "comment" | "rename" };
/** `before` is the stored text that the typing started from. */
type Typed = Field & { text: string; before: string };

const PREFIX = "narabe.unsent.";
const VERSION = 1;

export const unsent = new Store<Typed[]>([]);
/** The last text that was stored: what it was typed on, and the study as that made it. */
export const stored = new Store<{ source: Source; view: StudyView } | undefined>(undefined);

let sending: Promise<void> | undefined;

export function fieldKey({ source, node, kind }: Field): string {
  return JSON.stringify([source, node, kind]);
}

export function isSameSource(one: Source, other: Source): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function inBrowser(work: (storage: Storage) => void): void {
  try {
    work(localStorage);
  } catch {
    // Where storage is forbidden, a text lasts as long as the page.
  }
}

export function type(field: Field, text: string, before: string): void {
  const earlier = unsent.value.find((other) => fieldKey(other) === fieldKey(field));
  const others = unsent.value.filter((other) => other !== earlier);
  unsent.set([...others, { ...field, text, before: earlier?.before ?? before }]);
  void sendTexts();
}

/** Ends when all is stored, or nothing more can be. */
export function sendTexts(): Promise<void> {
  sending ??= sendAll().finally(() => {
    sending = undefined;
  });
  return sending;
}

async function sendAll(): Promise<void> {
  for (let next = unsent.value[0]; next; next = unsent.value[0]) {
    const key = fieldKey(next);
    try {
      await send(next);
    } catch (cause) {
      if (isRefusal(cause, "offline")) return keep();
      // The stored text stays, and this one is shown, so that it can be copied.
      const latest = unsent.value.find((other) => fieldKey(other) === key) ?? next;
      const why = isRefusal(cause, "stale") ? t("notes.conflict") : reasons(cause).join(" ");
      notify({ text: why, details: [latest.text], isError: true });
      unsent.set(unsent.value.filter((other) => other !== latest));
    }
    inBrowser((storage) => storage.removeItem(PREFIX + key));
  }
}

async function send(typed: Typed): Promise<void> {
  const { source, node, kind, text, before } = typed;
  const change = kind === "comment" ? { kind, text, before } : { kind, title: text, before };
  const view = await call("study", { source, node, version: 0, change });
  const study: Source = view.id === null ? source : { from: "study", id: view.id };
  ownVersions(study).note(view.version);
  const follow = (other: Typed): Typed => ({
    ...other,
    source: isSameSource(other.source, source) ? study : other.source,
    before: fieldKey(other) === fieldKey(typed) ? text : other.before,
  });
  unsent.value = unsent.value.filter((other) => other !== typed).map(follow);
  stored.set({ source, view });
  unsent.set(unsent.value);
}

function keep(): void {
  inBrowser((storage) => {
    for (const value of unsent.value)
      storage.setItem(PREFIX + fieldKey(value), JSON.stringify({ version: VERSION, value }));
  });
}

/** Sends what an earlier page has left, and from then on whatever waits for the connection. */
export function sendWhenConnected(): void {
  inBrowser((storage) => {
    const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
    const kept = keys.map((key) => JSON.parse(storage.getItem(key) ?? "null"));
    unsent.set(kept.filter((it) => it?.version === VERSION).map((it) => it.value));
  });
  connection.listen(() => void sendTexts());
  addEventListener("pagehide", keep);
  void sendTexts();
}
