import { useEffect, useReducer } from "preact/hooks";

/** A value outside any component. */
export class Store<T> {
  private listeners = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

/** The value, with the component drawn again whenever it changes. */
export function useStore<T>(store: Store<T>): T {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const seen = store.value;
  useEffect(() => {
    if (store.value !== seen) redraw();
    return store.listen(redraw);
  }, [store]);
  return seen;
}

const VERSION = 1;

/** A store that the browser keeps. Fields that it has not kept take their defaults. */
export function keptStore<T extends object>(
  name: string,
  place: "localStorage" | "sessionStorage",
  defaults: T,
): Store<T> {
  const key = `narabe.${name}`;
  const store = new Store(defaults);
  let isLoading = false;
  // A browser may forbid storage, and then things last only as long as the page.
  const load = () => {
    try {
      const kept = JSON.parse(window[place].getItem(key) ?? "null");
      isLoading = true;
      if (kept?.version === VERSION) store.set({ ...defaults, ...kept.value });
    } catch {}
    isLoading = false;
  };
  load();
  // Another tab has changed it.
  addEventListener("storage", (event) => event.key === key && load());
  store.listen(() => {
    if (isLoading) return;
    try {
      window[place].setItem(key, JSON.stringify({ version: VERSION, value: store.value }));
    } catch {}
  });
  return store;
}
