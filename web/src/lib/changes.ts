// Keeps a tab in step with the others, and its edits off state that it has not seen.

import { useEffect, useRef } from "preact/hooks";
import type { Source } from "../api";
import { connection, news } from "./connection";
import { Store } from "./store";

/** Counts of changes, so that a list can ask again. */
export const changes = {
  shelf: new Store(0),
  database: new Store(0),
  puzzles: new Store(0),
  book: new Store(0),
};

news.listen(() => {
  const kind = news.value?.kind;
  const own: Record<string, Store<number>> = { ...changes, puzzle: changes.puzzles };
  const count = own[kind ?? ""] ?? changes.shelf;
  count.set(count.value + 1);
});

/** Calls `onChange` with each new version of a game or a study, or with `Infinity` once it is gone. */
export function useChanges(id: number | undefined, onChange: (version: number) => void): void {
  const latest = useRef(onChange);
  latest.current = onChange;
  useEffect(
    () =>
      news.listen(() => {
        const event = news.value;
        if (event && "id" in event && event.id === id)
          latest.current(event.kind === "changed" ? event.version : Infinity);
      }),
    [id],
  );
}

/** The versions that this tab's own edits have made. */
export class OwnVersions {
  private made = new Set<number>();

  /**
   * The version to send with an edit that was made on this one. Quick edits wait for each other, so
   * it passes over the tab's own; it stops at another tab's, and the server then refuses the edit.
   */
  after(seen: number): number {
    let version = seen;
    while (this.made.has(version + 1)) version += 1;
    return version;
  }

  note(version: number): void {
    this.made.add(version);
  }

  /** Sends an edit that was made on a version, and notes the version that comes of it. */
  async edit<V extends { version: number }>(
    seen: number,
    send: (version: number) => Promise<V>,
  ): Promise<V> {
    const version = this.after(seen);
    const view = await send(version);
    if (view.version > version) this.note(view.version);
    return view;
  }
}

const versionsBySource = new Map<string, OwnVersions>();
connection.listen(() => versionsBySource.clear());

export function ownVersions(source: Source): OwnVersions {
  const key = JSON.stringify(source);
  const versions = versionsBySource.get(key) ?? new OwnVersions();
  versionsBySource.set(key, versions);
  return versions;
}
