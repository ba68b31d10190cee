import type { Position } from "../api";
import { notice } from "./notices";
import { Store } from "./store";

/** The address after `#/`. All that a reload must keep is in it, or in the library. */
export const route = new Store(read());

function read(): string {
  return location.hash.replace(/^#\/?/, "");
}

function arrive(): void {
  if (read() === route.value) return;
  notice.set(undefined);
  route.set(read());
}

addEventListener("hashchange", arrive);

export function go(to: string): void {
  history.pushState(null, "", `#/${to}`);
  arrive();
  scrollTo(0, 0);
}

/** Without a step in the browser's history. */
export function replace(to: string): void {
  // After Back, the address changes before its event comes. That entry is another page's.
  if (to === route.value || read() !== route.value) return;
  try {
    history.replaceState(null, "", `#/${to}`);
  } catch {
    // Safari allows only so many a minute.
    location.replace(`#/${to}`);
  }
  route.set(read());
}

/** A `replace` for when a call has ended, which does nothing if the user has gone elsewhere meanwhile. */
export function replaceLater(): (to: string) => void {
  const from = route.value;
  return (to) => void (route.value === from && replace(to));
}

export function split(route: string): { parts: string[]; query: URLSearchParams } {
  const [path = "", query] = route.split("?");
  return { parts: path.split("/"), query: new URLSearchParams(query) };
}

/** Leaves out what is empty. */
export function join(path: string, query: Record<string, string>): string {
  const text = `${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;
  return text ? `${path}?${text}` : path;
}

export function toNumber(part: string | null | undefined): number | undefined {
  return /^\d{1,15}$/.test(part ?? "") ? Number(part) : undefined;
}

/** The whole address of a route. */
export function linkTo(route: string): string {
  return `${location.origin}${location.pathname}#/${route}`;
}

export function positionQuery({ terms, start, moves }: Position): Record<string, string> {
  return { ...terms, start, moves };
}

export function linkedPosition(query: URLSearchParams): Position {
  const part = (name: string, usual = "") => query.get(name) || usual;
  const terms = {
    rules: part("rules", "standard"),
    size: part("size"),
    opening: part("opening", "none"),
  };
  return { terms, start: part("start"), moves: part("moves") };
}
