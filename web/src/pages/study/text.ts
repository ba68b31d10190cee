import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useReconnections } from "../../lib/calls";
import { notify } from "../../lib/notices";
import { isRefusal } from "../../lib/socket";
import { t } from "../../text";

/** Runs a job once the calls before it are answered. */
export type InTurn = (job: () => Promise<void>) => void;

/**
 * A text that is saved at each keystroke, and that follows what other tabs save. `write` replaces
 * `before`, and gives the text as it was stored.
 */
export function useSavedText(
  stored: string,
  write: (text: string, before: string) => Promise<string>,
  inTurn: InTurn,
): [string, (text: string) => void] {
  const [text, setText] = useState(stored);
  const [conflicts, setConflicts] = useState(0);
  // `base` is the stored text that the typing started from; `unsaved` is what has been typed since.
  const own = useRef<{ base: string; unsaved?: string }>({ base: stored }).current;
  const save = () =>
    inTurn(async () => {
      const typed = own.unsaved;
      if (typed === undefined) return;
      try {
        own.base = await write(typed, own.base);
        if (own.unsaved === typed) own.unsaved = undefined;
      } catch (cause) {
        if (!isRefusal(cause, "stale")) throw cause;
        // The other tab's text stays, and this one's is shown, so that it can be copied.
        notify(t("notes.conflict"), [own.unsaved ?? typed], true);
        own.unsaved = undefined;
        setConflicts((count) => count + 1);
      }
    });
  useLayoutEffect(() => {
    if (own.unsaved !== undefined || stored === own.base) return;
    own.base = stored;
    setText(stored);
  }, [stored, conflicts]);
  useEffect(() => void (own.unsaved !== undefined && save()), [useReconnections()]);
  const type = (typed: string) => {
    own.unsaved = typed;
    setText(typed);
    save();
  };
  return [text, type];
}
