import type { Download, NewStudy, Terms } from "../api";
import { t } from "../text";
import { complain, notify } from "./notices";
import { go, studyRoute } from "./route";
import { call } from "./socket";

/** The server's limit; checking it here spares sending the file. */
const MAX_UPLOAD_MIB = 64;

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Sends files to the library. With `open`, the first game is shown; `terms` are for pasted moves. */
export async function upload(
  files: File[],
  open: boolean,
  terms: Terms | null = null,
): Promise<void> {
  const sum = { added: 0, updated: 0, duplicates: 0, bad: 0 };
  const messages: string[] = [];
  let opens = open;
  for (const file of files) {
    try {
      if (file.size > MAX_UPLOAD_MIB << 20)
        throw new Error(t("files.tooLarge", { name: file.name, n: MAX_UPLOAD_MIB }));
      const onUpdate = (n: number) => notify(t("files.progress", { n }));
      const done = await call(
        "upload",
        { name: file.name, base64: file.size ? await toBase64(file) : "", open: opens, terms },
        { onUpdate },
      );
      for (const count of ["added", "updated", "duplicates", "bad"] as const)
        sum[count] += done[count];
      messages.push(...done.messages);
      if (done.study && (opens || files.length === 1)) go(studyRoute(done.study));
      opens = false;
    } catch (cause) {
      sum.bad += 1;
      messages.push((cause instanceof Error && cause.message) || t("offline"));
    }
  }
  if (sum.added + sum.updated + sum.duplicates + messages.length > 0)
    notify(t("files.imported", sum), messages.slice(0, 20), sum.bad > 0);
}

/** Those of the board in view, under which pasted moves are read. */
export const pasting: { terms: Terms | null } = { terms: null };

/** A record, a list of moves, or a link to a position. */
export async function openText(text: string): Promise<void> {
  const [link, { terms }] = [text.trim().match(/^\S*#\/(open\?\S*)$/)?.[1], pasting];
  if (link) return go(link);
  return upload([new File([text], t("files.pasted"))], true, terms);
}

export function openStudy(source: NewStudy, suffix = ""): void {
  call("newStudy", source).then((place) => go(studyRoute(place) + suffix), complain);
}

export function download(what: Download): void {
  call("download", what).then(({ name, base64, dropped }) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
    );
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    if (dropped.length > 0) notify(t("files.dropped"), dropped);
  }, complain);
}
