import type { Calls, Code, News } from "../api";
import { Store } from "./store";

export class Refusal extends Error {
  constructor(
    readonly code: Code | "offline",
    message = "",
  ) {
    super(message);
  }
}

export function isRefusal(cause: unknown, code: Code): boolean {
  return cause instanceof Refusal && cause.code === code;
}

export type Name = keyof Calls;

type Options<N extends Name> = {
  /** The server then ends the call soon, with a reply or a refusal. */
  signal?: AbortSignal;
  onUpdate?: (update: Calls[N]["update"]) => void;
};

type Waiting = {
  resolve: (reply: never) => void;
  reject: (refusal: Refusal) => void;
  onUpdate?: ((update: never) => void) | undefined;
};

const RETRY_MILLISECONDS = 500;

/** `reconnections` goes up each time that a lost server is found again, so that pages ask anew. */
export const connection = new Store({ isLost: false, reconnections: 0 });

/** The last change that the server has told of, whichever tab made it. */
export const news = new Store<News | undefined>(undefined);

const waiting = new Map<number, Waiting>();
let lastId = 0;
let unsent: string[] = [];
let socket = connect();

function connect(): WebSocket {
  const fresh = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket`);
  fresh.onopen = () => {
    for (const text of unsent.splice(0)) fresh.send(text);
    const { isLost, reconnections } = connection.value;
    if (isLost) connection.set({ isLost: false, reconnections: reconnections + 1 });
  };
  fresh.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if ("event" in message) return news.set(message.event);
    const call = waiting.get(message.id);
    if ("update" in message) return call?.onUpdate?.(message.update as never);
    waiting.delete(message.id);
    if ("problem" in message)
      call?.reject(new Refusal(message.problem.code, message.problem.message));
    else call?.resolve(message.reply as never);
  };
  fresh.onclose = () => {
    unsent = [];
    for (const call of waiting.values()) call.reject(new Refusal("offline"));
    waiting.clear();
    if (!connection.value.isLost) connection.set({ ...connection.value, isLost: true });
    setTimeout(() => {
      socket = connect();
    }, RETRY_MILLISECONDS);
  };
  return fresh;
}

// A page that the browser keeps for its Back button must not keep its searches too.
addEventListener("pagehide", () => socket.close());

function send(message: object): void {
  const text = JSON.stringify(message);
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
  else unsent.push(text);
}

export function call<N extends Name>(
  name: N,
  argument: Calls[N]["with"],
  { signal, onUpdate }: Options<N> = {},
): Promise<Calls[N]["reply"]> {
  if (connection.value.isLost) return Promise.reject(new Refusal("offline"));
  if (signal?.aborted) return Promise.reject(new Refusal("cancelled"));
  const id = ++lastId;
  signal?.addEventListener("abort", () => waiting.has(id) && send({ id }));
  send({ id, call: name, with: argument });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject, onUpdate }));
}
