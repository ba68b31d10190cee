// Calls and their answers, over whatever carries them: a socket, or the Workers of the static site.

import type { Calls as AppCalls, Code, News } from "../api";
import type { Calls as HostCalls } from "../host/api";
import { Store } from "./store";

/** Only the static site has these, and only the local server has `invite`. */
type PlatformCalls = {
  libraryFile: { with: null; reply: Uint8Array<ArrayBuffer>; update: null };
  replaceLibrary: { with: Uint8Array; reply: null; update: null };
  invite: { with: null; reply: { link: string }; update: null };
};

/** A host's `look` is the app's, and so are the presets of its `catalogue`. */
export type Calls = AppCalls & PlatformCalls & Omit<HostCalls, keyof AppCalls>;
export type Name = keyof Calls;

/** With those that the page finds by itself. */
export type Cause = Code | "offline" | "not-loaded" | "crashed";

export class Refusal extends Error {
  constructor(
    readonly code: Cause,
    message = "",
  ) {
    super(message);
  }
}

export function isRefusal(cause: unknown, code: Cause): cause is Refusal {
  return cause instanceof Refusal && cause.code === code;
}

/** Without `call`, it cancels the call of its id. */
export type Request = { id: number; call?: string; with?: unknown };
export type Answer = { reply: unknown } | { problem: { code: Cause; message: string } };
export type Message = { event: News } | ({ id: number } & (Answer | { update: unknown }));

type Options<N extends Name> = {
  /** The call then ends soon, with a reply or a refusal. */
  signal?: AbortSignal;
  onUpdate?: (update: Calls[N]["update"]) => void;
};

type Waiting = {
  resolve: (reply: never) => void;
  reject: (refusal: Refusal) => void;
  onUpdate?: ((update: never) => void) | undefined;
};

/** The entry point sets it, before the first call. */
export const carrier = {
  kind: "server" as "server" | "site" | "host",
  send: (_: Request): void => {},
};

/** `reconnections` goes up whenever all that a page shows may be stale, so that it asks anew. */
export const connection = new Store({ isLost: false, reconnections: 0 });

/** The last change to the library, whichever tab made it. */
export const news = new Store<News | undefined>(undefined);

const waiting = new Map<number, Waiting>();
let lastId = 0;

export function receive(message: Message): void {
  if ("event" in message) {
    news.set(message.event);
    return;
  }
  const call = waiting.get(message.id);
  if ("update" in message) {
    call?.onUpdate?.(message.update as never);
    return;
  }
  waiting.delete(message.id);
  if ("problem" in message)
    call?.reject(new Refusal(message.problem.code, message.problem.message));
  else call?.resolve(message.reply as never);
}

export function lose(): void {
  for (const call of waiting.values()) call.reject(new Refusal("offline"));
  waiting.clear();
  if (!connection.value.isLost) connection.set({ ...connection.value, isLost: true });
}

export function startAnew(): void {
  connection.set({ isLost: false, reconnections: connection.value.reconnections + 1 });
}

export function call<N extends Name>(
  name: N,
  argument: Calls[N]["with"],
  { signal, onUpdate }: Options<N> = {},
): Promise<Calls[N]["reply"]> {
  if (connection.value.isLost) return Promise.reject(new Refusal("offline"));
  if (signal?.aborted) return Promise.reject(new Refusal("cancelled"));
  const id = ++lastId;
  signal?.addEventListener("abort", () => waiting.has(id) && carrier.send({ id }));
  return new Promise((resolve, reject) => {
    waiting.set(id, { resolve, reject, onUpdate });
    carrier.send({ id, call: name, with: argument });
  });
}
