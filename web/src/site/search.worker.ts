// Runs one search at a time. It cannot read messages meanwhile, so it asks by synchronous requests.

import load, { call } from "module:search";
import { type FromSearch, refusal, type ToSearch } from "./protocol";

class NotLoaded extends Error {}

const post = (message: FromSearch) => postMessage(message);
const errands = new Map<number, (answer: string) => void>();
let lastErrand = 0;
let started: Promise<number>;
let token: string | undefined;

function get(address: string | URL): ArrayBuffer | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

const worker = {
  update: (update: string) => post({ update }),
  isCancelled(): boolean {
    if (token && !get(token)) token = undefined;
    return !token;
  },
  fetchFile(name: string): Uint8Array {
    const file = get(new URL(`../${DATA_FOLDER}/${name}`, import.meta.url));
    if (!file) throw new NotLoaded(name);
    return new Uint8Array(file);
  },
  errand(name: string, argument: string): Promise<string> {
    const errand = ++lastErrand;
    post({ errand, name, with: argument });
    return new Promise((resolve) => errands.set(errand, resolve));
  },
};
Object.assign(globalThis, { worker });

/** Whatever is thrown through the module leaves it unusable. */
function crash(cause: unknown): void {
  const code = cause instanceof NotLoaded ? "not-loaded" : "crashed";
  post({ answer: refusal(code, `${cause}`), hasCrashed: true });
}

addEventListener("error", (event) => {
  event.preventDefault();
  crash(event.error);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  crash(event.reason);
});

self.onmessage = async ({ data }: MessageEvent<ToSearch>) => {
  if ("start" in data) {
    started = load({ module_or_path: data.start.module }).then(() => data.start.memory);
  } else if ("errand" in data) {
    errands.get(data.errand)?.(data.answer);
    errands.delete(data.errand);
  } else {
    token = data.token;
    post({ answer: await call(data.call, data.with, await started) });
  }
};
