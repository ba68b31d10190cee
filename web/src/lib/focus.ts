// When the control that the keys are on goes away, they go to the nearest that is left.

const CONTROLS = "button:enabled:not([tabindex='-1']), a[href], .board";

export function isUsingKeys(): boolean {
  return document.activeElement?.matches(":focus-visible") ?? false;
}

export function focusBoard(): void {
  document.querySelector<HTMLElement>(".board")?.focus();
}

export function keepFocus(): void {
  // The control, and all that it lies in.
  let path: Element[] = [];
  addEventListener("focusin", (event) => {
    path = isUsingKeys() ? event.composedPath().filter((it) => it instanceof Element) : [];
  });
  addEventListener("pointerdown", () => {
    path = [];
  });
  const mend = () => {
    const [control, ...around] = path;
    const isLost = control && (!control.isConnected || control.matches(":disabled"));
    const active = document.activeElement;
    if (!isLost || (active !== document.body && active !== control)) return;
    // A page that is still loading has nothing yet, and is looked at again when it changes.
    const left = around.filter((it) => it.isConnected && it.closest("main, dialog"));
    for (const holder of left.length > 0 ? left : document.querySelectorAll("main")) {
      const next = [...holder.querySelectorAll<HTMLElement>(CONTROLS)].find(
        (it) => it.offsetParent,
      );
      if (next) return next.focus({ preventScroll: true });
    }
  };
  const changes = { childList: true, subtree: true, attributeFilter: ["disabled"] };
  new MutationObserver(mend).observe(document.body, changes);
}
