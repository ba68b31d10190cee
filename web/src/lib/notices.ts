import { language, t } from "../text";
import { explain } from "../text/causes";
import { carrier, Refusal } from "./connection";
import { Store } from "./store";

export type Notice = {
  text: string;
  details?: string[];
  isError?: boolean;
  action?: { label: string; run: () => void };
};

const SHOWN_MILLISECONDS = 6000;

/** It goes when the user leaves the page that it is about. */
export const notice = new Store<Notice | undefined>(undefined);
/** Those about the whole app, which stay until they are closed. */
export const banners = new Store<(() => Notice)[]>([]);
/** The last things that screen readers were told, each with a number of its own. */
export const spoken = new Store<[number, string][]>([]);

export function notify(shown: Notice): void {
  notice.set(shown);
  // Particulars stay until they are dismissed, since they may be long.
  if (!shown.details?.length)
    setTimeout(() => notice.value === shown && notice.set(undefined), SHOWN_MILLISECONDS);
}

/** A function, so that it follows the language. */
export function showBanner(banner: () => Notice): void {
  banners.set([...banners.value, banner]);
}

/** Why a call was refused: the kind of cause, and then its particulars if it has any. */
export function reasons(cause: unknown): string[] {
  if (!(cause instanceof Refusal)) throw cause;
  const { code, message } = cause;
  if (code === "cancelled" || code === "offline") return [];
  if (carrier.kind === "host" && (code === "busy" || code === "missing"))
    return [t(`host.${code}`)];
  if (code === "engine-fault" && language() === "en") return [t(`problem.${code}`), message];
  const hasParticulars = code === "bad-input" || code === "failed";
  return [t(`problem.${code}`, { text: message }), ...(hasParticulars ? [explain(message)] : [])];
}

export function complain(cause: unknown): void {
  const [text, ...details] = reasons(cause);
  if (text) notify({ text, details, isError: true });
}

export function announce(text: string): void {
  const number = (spoken.value.at(-1)?.[0] ?? 0) + 1;
  spoken.set([...spoken.value.slice(-3), [number, text]]);
}
