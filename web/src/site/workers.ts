// Carries the page's calls to Workers, as the socket does to the server.

import { SEARCHES } from "../api";
import { call, carrier, type Request, receive, startAnew } from "../lib/connection";
import { showBanner } from "../lib/notices";
import { t } from "../text";
import { Lanes } from "./lanes";
import { moduleStart, newWorker } from "./modules";
import { type FromLibrary, refusal, type ToLibrary } from "./protocol";

/** The page's calls have positive ids, and errands negative ones. */
const awaited = new Map<number, (answer: string) => void>();
const searches = new Map<number, () => void>();
const moves = new Map<number, () => void>();
let lastErrand = 0;
let library: Promise<Worker> | undefined;
let hasAskedToPersist = false;

const lanes = new Lanes(
  (errand, argument) =>
    new Promise((resolve) => ask({ id: --lastErrand, errand, with: argument }, resolve)),
);

function post(message: ToLibrary): void {
  library ??= startLibrary();
  library.then(
    (worker) => worker.postMessage(message),
    (cause) => abandon(refusal("not-loaded", `${cause}`)),
  );
}

function ask(message: ToLibrary & { id: number }, onAnswer: (answer: string) => void): void {
  awaited.set(message.id, onAnswer);
  post(message);
}

async function startLibrary(): Promise<Worker> {
  const worker = newWorker("library");
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => abandon(refusal("not-loaded"));
  worker.postMessage({ start: await moduleStart("library") } satisfies ToLibrary);
  worker.postMessage({ isHidden: document.hidden } satisfies ToLibrary);
  return worker;
}

/** Ends the library's Worker. The next call starts another. */
function abandon(answer: string): void {
  library?.then((worker) => worker.terminate(), Boolean);
  library = undefined;
  for (const onAnswer of awaited.values()) onAnswer(answer);
  awaited.clear();
}

function hear(message: FromLibrary): void {
  if ("answer" in message) {
    awaited.get(message.id)?.(message.answer);
    awaited.delete(message.id);
  } else if ("file" in message) {
    awaited.delete(message.id);
    receive({ id: message.id, reply: message.file });
  } else if ("update" in message) {
    receive({ id: message.id, update: JSON.parse(message.update) });
  } else if ("event" in message) {
    const event = JSON.parse(message.event);
    if (event.version !== 0) askToPersist();
    receive({ event });
  } else if ("startMove" in message) {
    startMove(message);
  } else if ("stopMove" in message) {
    moves.get(message.stopMove)?.();
  } else if ("keeping" in message) {
    const { keeping } = message;
    if (keeping !== "kept") showBanner(() => ({ text: t(`storage.${keeping}`), isError: true }));
  } else if ("isReplaced" in message) {
    for (const cancel of [...searches.values(), ...moves.values()]) cancel();
    lanes.renew();
    startAnew();
  } else abandon(refusal("failed"));
}

/** Otherwise a browser that is short of room may delete the library. */
function askToPersist(): void {
  if (!hasAskedToPersist) navigator.storage?.persist().catch(Boolean);
  hasAskedToPersist = true;
}

let lastFailure = "";

function startMove(owed: { startMove: number; call: string; with: string }): void {
  const onAnswer = (answer: string) => {
    moves.delete(owed.startMove);
    post({ movedFor: owed.startMove });
    // The move is tried again by itself, and the user is told once why it takes so long.
    const code = JSON.parse(answer).problem?.code;
    if ((code === "not-loaded" || code === "crashed") && code !== lastFailure)
      showBanner(() => ({ text: t(`problem.${code as "crashed"}`), isError: true }));
    lastFailure = code;
  };
  moves.set(owed.startMove, lanes.run({ ...owed, onUpdate: () => {}, onAnswer }));
}

function send({ id, call: name, with: argument }: Request): void {
  const onAnswer = (answer: string) => {
    searches.delete(id);
    receive({ id, ...JSON.parse(answer) });
  };
  if (name === undefined) searches.get(id)?.();
  else if (name === "libraryFile") ask({ id, wantsFile: true }, onAnswer);
  else if (name === "replaceLibrary") ask({ id, file: argument as Uint8Array }, onAnswer);
  else if (SEARCHES.includes(name)) {
    const onUpdate = (update: string) => receive({ id, update: JSON.parse(update) });
    searches.set(id, lanes.run({ call: name, with: JSON.stringify(argument), onUpdate, onAnswer }));
  } else ask({ id, call: name, with: JSON.stringify(argument) }, onAnswer);
}

/** Ends when both modules are there, or cannot be. The library's comes first, since the board needs it. */
export async function startWorkers(): Promise<void> {
  carrier.kind = "site";
  carrier.send = send;
  const tell = () => post({ isHidden: document.hidden });
  document.addEventListener("visibilitychange", tell);
  tell();
  await call("catalogue", null)
    .then(() => moduleStart("search"))
    .catch(Boolean);
}
