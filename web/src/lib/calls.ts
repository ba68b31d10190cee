import { useEffect, useRef, useState } from "preact/hooks";
import { type Calls, call, connection, type Name } from "./connection";
import { complain } from "./notices";
import { useStore } from "./store";

export type Progress<N extends Name> = {
  update?: Calls[N]["update"];
  reply?: Calls[N]["reply"];
  refusal?: unknown;
  isDone?: boolean;
};

export function useReconnections(): number {
  return useStore(connection).reconnections;
}

/**
 * Keeps a call running for as long as its argument stays the same; with `undefined` there is none.
 * `earlier` is the last reply to any argument, to show while the next one comes.
 */
export function useCall<N extends Name>(
  name: N,
  argument: Calls[N]["with"] | undefined,
  again: unknown = 0,
  onRefusal: (refusal: unknown) => void = complain,
): Progress<N> & { earlier?: Calls[N]["reply"]; stop: () => void } {
  const key = JSON.stringify([argument === undefined, argument, again, useReconnections()]);
  const [state, setState] = useState<Progress<N> & { key?: string }>({});
  const own = useRef<{ ended?: Promise<unknown>; earlier?: Calls[N]["reply"]; stop?: () => void }>(
    {},
  ).current;
  useEffect(() => {
    if (argument === undefined) return;
    const controller = new AbortController();
    let isWanted = true;
    const show = (progress: Progress<N>) => {
      if (isWanted) setState((last) => ({ ...(last.key === key && last), ...progress, key }));
    };
    const start = () =>
      call(name, argument, { signal: controller.signal, onUpdate: (update) => show({ update }) });
    own.stop = () => controller.abort();
    // The one before ends first, so that this one gets its engine, and what that has learnt.
    own.ended = (own.ended?.then(start) ?? start()).then(
      (reply) => {
        if (isWanted) own.earlier = reply;
        show({ reply, isDone: true });
      },
      (refusal) => {
        if (isWanted) onRefusal(refusal);
        show({ refusal, isDone: true });
      },
    );
    return () => {
      isWanted = false;
      controller.abort();
      setState({});
    };
  }, [key]);
  return { ...(state.key === key && state), earlier: own.earlier, stop: () => own.stop?.() };
}

/**
 * A view that calls replace. They run one after another, and each sees the view that the last one
 * gave, so that quick clicks and held keys do not cross.
 */
export function useView<V>(): [
  V | undefined,
  (next: (view: V | undefined) => Promise<V | undefined> | undefined) => Promise<void>,
] {
  const [view, setView] = useState<V>();
  const own = useRef<{ view?: V; last: Promise<void> }>({ last: Promise.resolve() }).current;
  const enqueue = (next: (view: V | undefined) => Promise<V | undefined> | undefined) => {
    own.last = own.last
      .then(async () => {
        own.view = (await next(own.view)) ?? own.view;
        setView(own.view);
      })
      .catch(complain);
    return own.last;
  };
  return [view, enqueue];
}
