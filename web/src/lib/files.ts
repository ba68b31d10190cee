import type { Position, File as Sent, Terms } from "../api";
import { t, tOr } from "../text";
import { explain } from "../text/causes";
import { call, Refusal } from "./connection";
import { complain, notify, reasons } from "./notices";
import { placeRoute } from "./place";
import { go } from "./route";
import { USUAL_TERMS } from "./settings";

/** The library's limit; checking it here spares sending the file. */
const MAX_UPLOAD_MIB = 64;
const MOST_MESSAGES = 20;

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    // A folder, or a file that has gone.
    reader.onerror = () => reject(new Refusal("missing"));
    reader.readAsDataURL(blob);
  });
}

/** What a call makes of a file, or why it makes nothing. */
async function trySending<R>(
  file: File,
  send: (file: { name: string; base64: string }) => Promise<R>,
): Promise<R | string> {
  const { name, size } = file;
  if (size > MAX_UPLOAD_MIB << 20) return t("files.tooLarge", { name, n: MAX_UPLOAD_MIB });
  try {
    return await send({ name, base64: size ? await toBase64(file) : "" });
  } catch (cause) {
    const isOfTheFile = cause instanceof Refusal && cause.code === "bad-input";
    return isOfTheFile
      ? explain(cause.message, name)
      : `${name}: ${reasons(cause)[0] ?? t("offline")}`;
  }
}

/** The user is told if the file is refused. */
export async function sendFile<R extends object | number>(
  file: File,
  send: (file: { name: string; base64: string }) => Promise<R>,
): Promise<R | undefined> {
  const outcome = await trySending(file, send);
  if (typeof outcome !== "string") return outcome;
  notify({ text: t("problem.bad-input"), details: [outcome], isError: true });
  return undefined;
}

/** A tree that does not tell its rules is taken to have those of `like`. */
export async function importBook(file: File, like: Position): Promise<void> {
  const onUpdate = (n: number) => notify({ text: t("book.importing", { n }) });
  const n = await sendFile(file, (sent) => call("importBook", { ...sent, like }, { onUpdate }));
  if (n !== undefined) notify({ text: t("book.imported", { n }) });
}

/** Sends files to the library. With `open`, the first game is shown; `terms` are for pasted moves. */
export async function upload(
  files: File[],
  open: boolean,
  terms: Terms | null = null,
): Promise<void> {
  const sum = { added: 0, updated: 0, duplicates: 0, bad: 0 };
  const messages: string[] = [];
  const onUpdate = (n: number) => notify({ text: t("files.progress", { n }) });
  let opens = open;
  for (const file of files) {
    // Yixin's databases hold positions, and no games.
    if (/\.db$/i.test(file.name)) {
      await importBook(file, { terms: USUAL_TERMS, start: "", moves: "" });
      continue;
    }
    const done = await trySending(file, (sent) =>
      call("upload", { ...sent, open: opens, terms }, { onUpdate }),
    );
    if (typeof done === "string") {
      sum.bad += 1;
      messages.push(done);
      continue;
    }
    for (const count of ["added", "updated", "duplicates", "bad"] as const)
      sum[count] += done[count];
    messages.push(...done.messages.map((message) => explain(message, file.name)));
    if (done.study !== null) go(placeRoute({ source: { from: "study", id: done.study } }));
    opens = false;
  }
  if (sum.added + sum.updated + sum.duplicates + messages.length > 0) {
    const details = messages.slice(0, MOST_MESSAGES);
    notify({ text: t("files.imported", sum), details, isError: sum.bad > 0 });
  }
}

/** Those of the board in view, under which pasted moves are read. */
export const pasting: { terms: Terms | null } = { terms: null };

/** A record, a list of moves, or a link to a position. */
export async function openText(text: string): Promise<void> {
  const link = text.trim().match(/^\S*#\/(open\?\S*)$/)?.[1];
  if (link) return go(link);
  return upload([new File([text], t("files.pasted"))], true, pasting.terms);
}

export function saveAs(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function bytes({ base64 }: Sent): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

function tagName(tag: string): string {
  const known: Record<string, string> = {
    black: t("tag.players"),
    white: t("tag.players"),
    "black rating": t("tag.ratings"),
    "white rating": t("tag.ratings"),
    event: t("search.event"),
    date: t("tag.date"),
    name: t("notes.title"),
    fifths: t("terms.opening"),
    swaps: t("terms.opening"),
  };
  return Object.hasOwn(known, tag) ? (known[tag] ?? tag) : tOr(`tag.${tag}`, tag);
}

export function download(file: Promise<Sent>): Promise<void> {
  return file.then((file) => {
    saveAs(file.name, bytes(file));
    const details = file.dropped.map(([kind, tag]) =>
      tOr(`dropped.${kind}`, kind, { name: tagName(tag) }),
    );
    if (details.length > 0) notify({ text: t("files.dropped"), details: [...new Set(details)] });
  }, complain);
}

/** The browser draws the pixels, with its own fonts for every script. */
export function downloadAsPng(svg: Promise<Sent>): Promise<void> {
  return svg.then(async (file) => {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([bytes(file)], { type: "image/svg+xml" }));
    await image.decode();
    const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    saveAs(file.name.replace(/svg$/, "png"), await canvas.convertToBlob());
  }, complain);
}

/** A page that comes over plain HTTP from another machine has no clipboard. */
export const canCopy = isSecureContext;

export function copy(text: string): Promise<void> {
  return navigator.clipboard.writeText(text).then(
    () => notify({ text: t("files.copied") }),
    () => notify({ text: t("problem.not-now"), isError: true }),
  );
}
