// Holds the library. Each tab has such a Worker, and they take the file in turns: a tab that the
// browser has put to sleep does not have it, and so keeps nobody waiting.

import load, { Shelf, Storage } from "module:library";
import { type FromLibrary, type Keeping, refusal, type Start, type ToLibrary } from "./protocol";

/** Of the folder, the lock and the channel. Users' libraries lie under it, so it must stay. */
const NAME = "narabe";
const TICK_MILLISECONDS = 100;
/** The files of a page that has just closed may still be open. */
const CLOSING_MILLISECONDS = 5000;

const post = (message: FromLibrary) => postMessage(message);
const otherTabs = new BroadcastChannel(NAME);
let storage: Storage;
let shelf: Shelf;
let memory = 0;
let keeping: Keeping = "kept";
let unlock: (() => void) | undefined;
let isHidden = false;
let callId = 0;
let jobs: Promise<void> = Promise.resolve();

function tellAll(message: FromLibrary): void {
  post(message);
  if (keeping === "kept") otherTabs.postMessage(message);
}

const worker = {
  update: (update: string) => post({ id: callId, update }),
  notify: (event: string) => tellAll({ event }),
  startMove: (startMove: number, call: string, argument: string) =>
    post({ startMove, call, with: argument }),
  stopMove: (stopMove: number) => post({ stopMove }),
};
Object.assign(globalThis, { worker });

function inTurn(job: () => Promise<void> | void): void {
  jobs = jobs.then(job).catch((cause) => {
    console.error(cause);
    post({ hasCrashed: true });
  });
}

async function take(): Promise<void> {
  if (keeping !== "kept" || unlock) return;
  try {
    unlock = await new Promise<() => void>((taken, refused) =>
      navigator.locks.request(NAME, () => new Promise<void>(taken)).catch(refused),
    );
    await takeFiles(performance.now() + CLOSING_MILLISECONDS);
  } catch (cause) {
    keepInMemory(`${cause}`.includes("QuotaExceededError") ? "full" : "refused");
  }
}

async function takeFiles(until: number): Promise<void> {
  try {
    await storage.take();
  } catch (cause) {
    const isBusy = /NoModificationAllowedError|InvalidStateError/.test(`${cause}`);
    if (!isBusy || performance.now() > until) throw cause;
    await new Promise((resolve) => setTimeout(resolve, TICK_MILLISECONDS));
    await takeFiles(until);
  }
}

function leave(): void {
  if (!unlock) return;
  shelf?.close();
  storage.leave();
  unlock();
  unlock = undefined;
}

/** From now on nothing is kept. SQLite's files are in memory once the storage is left. */
function keepInMemory(why: Keeping): void {
  const file = why === "full" && shelf ? shelf.file() : undefined;
  leave();
  keeping = why;
  if (file) shelf.replace_with(file);
  post({ keeping });
}

const isFull = (answer: unknown) => `${answer}`.startsWith('{"problem":{"code":"storage-full"');

/** The module throws a refusal as its text. */
function refusalOr(work: () => string): string {
  try {
    return work();
  } catch (cause) {
    if (typeof cause === "string") return cause;
    throw cause;
  }
}

function open(): void {
  try {
    shelf = new Shelf(memory);
  } catch (cause) {
    // A file that cannot be opened is left as it is, for a newer narabe or more room.
    keepInMemory(isFull(cause) ? "full" : "refused");
    shelf = new Shelf(memory);
  }
}

async function start({ module, memory: own }: Start): Promise<void> {
  await load({ module_or_path: module });
  memory = own;
  storage = new Storage(NAME);
  await take();
  open();
  tickLater();
}

/** Does some work with the file in hand. */
async function withFile(work: () => void): Promise<void> {
  await take();
  work();
  shelf.direct_moves();
  if (isHidden) leave();
}

function tickLater(): void {
  const tick = async () => {
    if (shelf.has_work_due()) await withFile(() => shelf.tick());
    const waiting = unlock ? (await navigator.locks.query()).pending : [];
    if (isHidden || waiting?.some(({ name }) => name === NAME)) leave();
    tickLater();
  };
  setTimeout(() => inTurn(tick), TICK_MILLISECONDS);
}

/** A game goes on when the storage is full, but an import is refused. */
function answer(id: number, name: string, work: () => string): void {
  callId = id;
  let answer = work();
  if (isFull(answer) && name !== "upload") {
    keepInMemory("full");
    answer = work();
  }
  post({ id, answer });
}

function replace(file: Uint8Array): string {
  shelf.replace_with(file);
  startAnew();
  tellAll({ isReplaced: true });
  return JSON.stringify({ reply: null });
}

function startAnew(): void {
  shelf.close();
  open();
}

function handle(message: Extract<ToLibrary, { id: number }>): void {
  const { id } = message;
  if ("call" in message) answer(id, message.call, () => shelf.call(message.call, message.with));
  else if ("errand" in message)
    answer(id, message.errand, () => shelf.errand(message.errand, message.with));
  else if ("file" in message) post({ id, answer: refusalOr(() => replace(message.file)) });
  else {
    try {
      post({ id, file: shelf.file() });
    } catch (cause) {
      post({ id, answer: refusal("failed", `${cause}`) });
    }
  }
}

self.onmessage = ({ data }: MessageEvent<ToLibrary>) => {
  if ("start" in data) inTurn(() => start(data.start));
  else if ("isHidden" in data) isHidden = data.isHidden;
  else if ("movedFor" in data) inTurn(() => shelf.end_move(data.movedFor));
  else inTurn(() => withFile(() => handle(data)));
};

otherTabs.onmessage = ({ data }: MessageEvent<FromLibrary>) => {
  if (keeping !== "kept") return;
  if ("isReplaced" in data) inTurn(() => withFile(startAnew));
  post(data);
};
