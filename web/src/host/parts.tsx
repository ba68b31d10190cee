import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { encode } from "uqr";
import { useCall } from "../lib/calls";
import { type Calls, call, isRefusal } from "../lib/connection";
import { complain } from "../lib/notices";
import { join, linkTo } from "../lib/route";
import { useStore } from "../lib/store";
import { clockName } from "../parts/ClockField";
import { Button, Input } from "../parts/controls";
import { Dialog } from "../parts/dialogs";
import { LinkField } from "../parts/LinkField";
import { t } from "../text";
import { termsName } from "../text/words";
import type { Catalogue, Terms, TimeControl } from "./api";
import { seats } from "./seats";

const BUSY_MILLISECONDS = 3000;

export function useCatalogue(): Catalogue | undefined {
  return useCall("catalogue", null).earlier as Catalogue | undefined;
}

/** The latest view. It stays while the connection is lost, and is null if there is no such thing. */
export function useWatch<N extends "watchGame" | "watchClub">(
  name: N,
  argument: Calls[N]["with"] | undefined,
  again = 0,
): Calls[N]["update"] | null | undefined {
  const [tries, setTries] = useState(0);
  const [view, setView] = useState<Calls[N]["update"] | null>();
  const { update } = useCall(name, argument, [tries, again], (cause) => {
    if (isRefusal(cause, "missing")) return setView(null);
    if (isRefusal(cause, "busy")) setTimeout(() => setTries(tries + 1), BUSY_MILLISECONDS);
    complain(cause);
  });
  useEffect(() => update && setView(update), [update]);
  return view === null ? null : (update ?? view);
}

export function termsAndClock({
  terms,
  clock,
}: {
  terms: Terms;
  clock: TimeControl | null;
}): string {
  return [termsName(terms), clock && clockName(clock)].filter(Boolean).join(" · ");
}

export function points(count: number): string {
  return `${Math.floor(count) || (count % 1 ? "" : 0)}${count % 1 ? "½" : ""}`;
}

function QrCode({ text }: { text: string }): JSX.Element {
  const { size, data } = encode(text, { border: 3, ecc: "M" });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("host.qr")}>
      <path d={squares.join("")} />
    </svg>
  );
}

export function Share({ route }: { route: string }): JSX.Element {
  const url = linkTo(route);
  return (
    <>
      <LinkField label={t("host.link")} link={url} />
      <QrCode text={url} />
      {"share" in navigator && (
        <Button onClick={() => navigator.share({ url }).catch(() => {})}>{t("host.share")}</Button>
      )}
    </>
  );
}

export function NameField(): JSX.Element {
  return (
    <Input
      label={t("host.name")}
      value={useStore(seats).name}
      maxLength={useCatalogue()?.max_name_chars}
      onChange={(name) => seats.set({ ...seats.value, name })}
    />
  );
}

/** A name, and the button that needs it. */
export function Enter({
  text,
  onEnter,
}: {
  text: string;
  onEnter: (name: string) => Promise<unknown>;
}): JSX.Element {
  const name = useStore(seats).name.trim();
  return (
    <div class="inline">
      <NameField />
      <Button kind="primary" disabled={!name} onClick={() => onEnter(name).catch(complain)}>
        {text}
      </Button>
    </div>
  );
}

type Move = {
  secret: string;
  /** The route of the tournament, or of the first game of a run of rematches. */
  home: string;
  /** Where the other device goes. */
  to: string;
  /** For an organiser who gives a player their place back. */
  player?: { club: string; name: string } | undefined;
  onClose: () => void;
};

/** Shows a link that works once, with which another device takes all that a secret holds. */
export function MoveSeat({ secret, home, to, player, onClose }: Move): JSX.Element {
  const [code, setCode] = useState<string>();
  // Only once: another code would void a link that is on its way.
  useEffect(() => {
    call("moveSeat", { secret, player: player ?? null }).then(
      ({ code }) => setCode(code),
      (cause) => {
        complain(cause);
        onClose();
      },
    );
  }, []);
  return (
    <Dialog title={player?.name ?? t("host.moveSeat")} onClose={onClose}>
      <p>
        {t("host.moveSeat.about")} {t("host.once")}
      </p>
      {code && <Share route={join(`seat/${home}/${code}`, { to })} />}
    </Dialog>
  );
}

export function Missing(): JSX.Element {
  return (
    <div class="lobby">
      <section class="card">
        <p>{t("host.missing")}</p>
        <a class="button primary" href="#/new">
          {t("play.new")}
        </a>
      </section>
    </div>
  );
}
