// What this browser holds at a host. A secret leaves it only to go to the host.

import { keptStore } from "../lib/store";

const MOST_RECENT = 30;

type Seats = {
  name: string;
  /** By the id of a tournament, or of the first game of a run of rematches. */
  secrets: Record<string, string>;
  /** The games and tournaments that it has a seat in, the latest first. */
  recent: { route: string; title: string }[];
  /** The unfinished tournament that it plays in. */
  club: string | null;
};

export const seats = keptStore<Seats>("seats", "localStorage", {
  name: "",
  secrets: {},
  recent: [],
  club: null,
});

/** The id under which a game's secret is kept, as far as this page has learnt it. */
export const seriesOf = new Map<string, string>();

export function secretOf(series: string): string | null {
  const { secrets } = seats.value;
  return (Object.hasOwn(secrets, series) && secrets[series]) || null;
}

export function keepSecret(series: string, secret: string): void {
  seats.set({ ...seats.value, secrets: { ...seats.value.secrets, [series]: secret } });
}

/** The one that is kept under this name, or a new one. It is kept before the host hears of it. */
export function ownSecret(name: string): string {
  const bytes = String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24)));
  const secret = secretOf(name) ?? btoa(bytes).replaceAll("+", "-").replaceAll("/", "_");
  keepSecret(name, secret);
  return secret;
}

export function remember(route: string, title: string): void {
  const others = seats.value.recent.filter((entry) => entry.route !== route);
  seats.set({ ...seats.value, recent: [{ route, title }, ...others].slice(0, MOST_RECENT) });
}
