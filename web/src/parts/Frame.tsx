// What is around every page: the top bar, the settings and the notices.

import { type ComponentChildren, type JSX, options, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { carrier, connection } from "../lib/connection";
import { keepFocus } from "../lib/focus";
import { banners, type Notice, notice, notify, spoken } from "../lib/notices";
import { route } from "../lib/route";
import { settings } from "../lib/settings";
import { useStore } from "../lib/store";
import { guardTaps } from "../lib/taps";
import { language, loadLanguage, t, texts } from "../text";
import { Button, IconButton } from "./controls";
import { Dialog } from "./dialogs";
import { SettingsDialog } from "./SettingsDialog";

export type Link = { text: string; route: string; isCurrent: boolean };

export async function show(page: JSX.Element): Promise<void> {
  await loadLanguage();
  settings.listen(async () => {
    if (!(await loadLanguage())) notify({ text: t("problem.not-loaded"), isError: true });
  });
  // Effects would wait for the next frame, and a key or the Back button can come before that.
  options.requestAnimationFrame = (run) => queueMicrotask(run);
  guardTaps();
  keepFocus();
  document.body.replaceChildren();
  render(page, document.body);
}

/** Draws the whole page again when the language or a setting changes. */
export function useLooks(): void {
  useStore(texts);
  document.documentElement.dataset.theme = useStore(settings).theme;
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : language();
}

function Links({ links }: { links: Link[] }): JSX.Element {
  return (
    <nav aria-label={t("sections")}>
      {links.map(({ text, route, isCurrent }) => (
        <a key={text} href={`#/${route}`} aria-current={isCurrent ? "page" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

export function Frame({
  links,
  title,
  children,
}: {
  links: Link[];
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const [dialog, setDialog] = useState<"sections" | "settings">();
  const close = () => setDialog(undefined);
  useEffect(() => void (dialog === "sections" && close()), [route.value]);
  document.title = `${title} · narabe`;
  return (
    <>
      <header class="top">
        <IconButton icon="menu" label={t("sections")} onClick={() => setDialog("sections")} />
        <span class="logo">
          <svg viewBox="0 0 32 32" aria-hidden="true">
            {[0, 1, 2, 3, 4].map((at) => (
              <circle
                key={at}
                cx={4.5 + 5.75 * at}
                cy={27.5 - 5.75 * at}
                r="3.7"
                class={at === 4 ? "fifth" : ""}
              />
            ))}
          </svg>
          <span>narabe</span>
        </span>
        <Links links={links} />
        <h1>{title}</h1>
        <IconButton icon="settings" label={t("settings")} onClick={() => setDialog("settings")} />
      </header>
      <main>
        {children}
        <Notices />
      </main>
      {dialog === "settings" && <SettingsDialog onClose={close} />}
      {dialog === "sections" && (
        <Dialog kind="menu" title="narabe" onClose={close}>
          {/* biome-ignore lint/a11y: it only hears its links, which the keys can follow */}
          <div onClick={close}>
            <Links links={links} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function Shown({ notice, onClose }: { notice: Notice; onClose?: () => void }): JSX.Element {
  const { text, details = [], isError, action } = notice;
  return (
    <div class={`notice ${isError ? "error" : ""}`}>
      <div tabIndex={details.length > 0 ? 0 : undefined}>
        <p>{text}</p>
        {details.map((detail, index) => (
          <p key={index} class="aside">
            {detail}
          </p>
        ))}
      </div>
      {action && (
        <Button
          onClick={() => {
            onClose?.();
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      {onClose && <IconButton icon="close" label={t("close")} onClick={onClose} />}
    </div>
  );
}

function Notices(): JSX.Element {
  const passing = useStore(notice);
  const lasting = useStore(banners);
  const offline = t(carrier.kind === "host" ? "host.offline" : "offline");
  return (
    <>
      <div class="notices" role="status">
        {useStore(connection).isLost && <Shown notice={{ text: offline, isError: true }} />}
        {lasting.map((banner, index) => (
          <Shown
            key={index}
            notice={banner()}
            onClose={() => banners.set(lasting.filter((other) => other !== banner))}
          />
        ))}
        {passing && <Shown notice={passing} onClose={() => notice.set(undefined)} />}
      </div>
      <div class="unseen" role="log">
        {useStore(spoken).map(([number, text]) => (
          <p key={number}>{text}</p>
        ))}
      </div>
    </>
  );
}
