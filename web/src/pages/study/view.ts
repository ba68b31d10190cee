// The node in view, kept in step with the library, the address and the other tabs.

import { useEffect, useRef } from "preact/hooks";
import type { Change, Source, StudyView } from "../../api";
import { useReconnections, useView } from "../../lib/calls";
import { changes, ownVersions, useChanges } from "../../lib/changes";
import { call, isRefusal } from "../../lib/connection";
import { complain } from "../../lib/notices";
import type { Place } from "../../lib/place";
import { useStore } from "../../lib/store";
import { isSameSource, sendTexts, stored } from "../../lib/unsent";
import { type Step, stepFrom } from "../../parts/Stepper";

export type Studied = {
  view: StudyView | undefined;
  /** It becomes a study at the first edit. */
  source: Source;
  goTo: (node: number) => Promise<void>;
  step: (step: Step) => Promise<void>;
  /** At the node in view, unless another is given. With null, it only asks again. */
  change: (change: Change | null, node?: number) => Promise<void>;
};

/** `onGone` is called if there is no such game, study or position. */
export function useStudy(start: Place, onGone: () => void): Studied {
  const [view, enqueue] = useView<StudyView>();
  const own = useRef({ source: start.source }).current;
  const adopt = ({ id }: StudyView) => {
    if (id !== null) own.source = { from: "study", id };
  };
  /** A change counts as made on the view that is drawn now. */
  const ask = async (node: number | null, change: Change | null) => {
    await sendTexts();
    const { source } = own;
    const version = ownVersions(source).after(view?.version ?? 0);
    const next = await call("study", { source, node, version, change });
    adopt(next);
    if (change && next.version === version + 1) ownVersions(own.source).note(next.version);
    return next;
  };
  const show = async (
    node: number | null,
    change: Change | null = null,
  ): Promise<StudyView | undefined> => {
    try {
      return await ask(node, change);
    } catch (cause) {
      const isBadLink = !view && isRefusal(cause, "bad-input");
      if (!isBadLink && !isRefusal(cause, "missing")) throw cause;
      // Another tab has removed the move, or the whole study.
      if (node !== null) return show(null);
      onGone();
      complain(cause);
      return undefined;
    }
  };
  const refresh = (version = Infinity) =>
    enqueue((view) => (view && view.version < version ? show(view.node) : undefined));
  useEffect(
    () => void enqueue((view) => show(view?.node ?? start.node ?? null)),
    [useReconnections()],
  );
  useChanges(view?.id ?? undefined, refresh);
  // The values on the board are the book's.
  useEffect(() => changes.book.listen(() => void refresh()), []);
  // Another tab may have made a study of this draft.
  useEffect(() => void (view?.id === null && refresh()), [useStore(changes.shelf)]);
  useEffect(
    () =>
      stored.listen(() => {
        if (!stored.value || !isSameSource(stored.value.source, own.source)) return;
        const next = stored.value.view;
        adopt(next);
        void enqueue((now) =>
          now?.node === next.node && now.version < next.version
            ? Promise.resolve(next)
            : now && show(now.node),
        );
      }),
    [],
  );
  return {
    view,
    get source() {
      return own.source;
    },
    goTo: (node) => enqueue(() => show(node)),
    change: (change, node) => enqueue((view) => view && show(node ?? view.node, change)),
    step: (step) =>
      enqueue((view) => {
        const next = view && stepFrom(view.tree, view.node, step);
        return next === undefined ? undefined : show(next);
      }),
  };
}
