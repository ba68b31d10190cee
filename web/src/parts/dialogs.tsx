import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../text";
import { Button, IconButton } from "./controls";

type Closes = { title: string; onClose: () => void };

export function Dialog({
  title,
  kind = "",
  onClose,
  children,
}: Closes & { kind?: string; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const own = dialog.current;
    own?.showModal();
    // Closing gives the focus back to whatever opened it. Its event finds no `dialog.current`,
    // and so cannot close the next dialog.
    return () => own?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={kind}
      aria-label={title}
      closedby="any"
      onClose={() => dialog.current && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

/** A text, and what choosing it does. One that is false is left out. */
export type MenuItem = [string, () => unknown] | false;

export function Menu({ items, ...dialog }: Closes & { items: MenuItem[] }): JSX.Element {
  return (
    <Dialog kind="menu" {...dialog}>
      {items
        .filter((item) => item !== false)
        .map(([text, choose]) => (
          <Button
            key={text}
            onClick={() => {
              dialog.onClose();
              choose();
            }}
          >
            {text}
          </Button>
        ))}
    </Dialog>
  );
}

/** Asks before something that cannot be undone. */
export function Confirm({
  question,
  onConfirm,
  ...dialog
}: Closes & { question: string; onConfirm: () => Promise<unknown> }): JSX.Element {
  return (
    <Dialog {...dialog}>
      <p>{question}</p>
      <div class="buttons">
        <Button onClick={dialog.onClose}>{t("cancel")}</Button>
        <Button kind="danger" onClick={() => onConfirm().finally(dialog.onClose)}>
          {dialog.title}
        </Button>
      </div>
    </Dialog>
  );
}
