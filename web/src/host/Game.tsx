import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useReconnections } from "../lib/calls";
import { call, connection, isRefusal } from "../lib/connection";
import { saveAs } from "../lib/files";
import { complain, notify } from "../lib/notices";
import { placeRoute } from "../lib/place";
import { go } from "../lib/route";
import { playSound } from "../lib/sound";
import { useStore } from "../lib/store";
import { Button, IconButton } from "../parts/controls";
import { Dialog, Menu } from "../parts/dialogs";
import { Loading } from "../parts/Stage";
import { Sure } from "../parts/Sure";
import { Table } from "../parts/Table";
import { t } from "../text";
import type { Act, Command, GameUpdate, GameView, Offer } from "./api";
import {
  Enter,
  Missing,
  MoveSeat,
  points,
  Share,
  termsAndClock,
  useCatalogue,
  useWatch,
} from "./parts";
import { ownSecret, remember, seats, secretOf, seriesOf } from "./seats";

const OFFERS = { draw: "draw", take_back: "takeBack", rematch: "rematch" } as const;

export function Game({ id }: { id: string }): JSX.Element {
  useStore(seats);
  const [series, setSeries] = useState(seriesOf.get(id) ?? id);
  const secret = secretOf(series);
  const [joins, setJoins] = useState(0);
  const view = useWatch("watchGame", { game: id, secret }, joins);
  useEffect(() => void (view && setSeries(view.game.series)), [view?.game.series]);
  if (view === null) return <Missing />;
  // Until the secret has been tried, a player would be shown as a watcher.
  if (!view || view.game.series !== series) return <Loading />;
  const join = async (name: string) => {
    await call("joinGame", { game: id, name, secret: ownSecret(series) });
    setJoins(joins + 1);
  };
  return <Seated {...view} secret={view.seat === null ? null : secret} onJoin={join} />;
}

function seatName({ names }: GameView, seat: number): string {
  return names[seat] ?? t("host.freeSeat");
}

/** Sends a command. A move that a lost connection has left in doubt is sent again, and counts once. */
function useCommands(game: GameView, secret: string | null): (command: Command) => Promise<void> {
  const inDoubt = useRef<Act>(undefined);
  const send = (act: Act): Promise<void> => {
    inDoubt.current = undefined;
    return call("act", act).then(
      () => {},
      (cause) => {
        if (isRefusal(cause, "offline") && act.command.kind === "play") inDoubt.current = act;
        complain(cause);
      },
    );
  };
  useEffect(() => void (inDoubt.current && send(inDoubt.current)), [useReconnections()]);
  return (command) => send({ game: game.id, secret: secret ?? "", version: game.version, command });
}

/** What happens when the game changes: sounds, a word on a declined offer, and the way to a rematch. */
function useNews(game: GameView, seat: number | null): void {
  const last = useRef(game);
  useEffect(() => {
    const before = last.current;
    last.current = game;
    if (game.rematch) seriesOf.set(game.rematch, game.series);
    if (game.rematch && !before.rematch) return go(`game/${game.rematch}`);
    if (seat === null) return;
    if (before.names.includes(null) && !game.names.includes(null)) playSound("offer");
    for (const offer of Object.keys(OFFERS) as Offer[]) {
      if (game.offers[offer] === 1 - seat && before.offers[offer] === null) playSound("offer");
      const isAsBefore = game.version === before.version && !game.outcome === !before.outcome;
      if (before.offers[offer] === seat && game.offers[offer] === null && isAsBefore)
        notify({ text: t("host.declined") });
    }
  }, [game]);
  const title = game.names.map((name) => name ?? "?").join(" – ");
  useEffect(() => void (seat !== null && remember(`game/${game.id}`, title)), [seat, title]);
}

/** What stands in place of the board's result, after an end that is not the board's. */
function closure({ outcome }: GameView): JSX.Element | false {
  return (
    outcome !== null &&
    outcome.how !== "played" && (
      <div class="prompt ended" role="status">
        {outcome.how === "adjudicated" && (
          <p class="outcome">{outcome.points.map(points).join("–")}</p>
        )}
        <p class="due">{t(`host.${outcome.how}`)}</p>
      </div>
    )
  );
}

type Joins = { onJoin: (name: string) => Promise<void> };

/** Until both seats are taken there is nothing to see on a board. */
function Invitation({
  game,
  seat,
  onJoin,
  onAbort,
}: GameUpdate & Joins & { onAbort: () => unknown }): JSX.Element {
  const name = game.names[0] ?? game.names[1] ?? "";
  return (
    <div class="lobby">
      <section class="card">
        <p class="due">{seat === null ? t("host.invited", { name }) : t("host.waiting")}</p>
        <p class="aside">{termsAndClock(game)}</p>
        {seat === null ? (
          <Enter text={t("host.accept")} onEnter={onJoin} />
        ) : (
          <>
            <Share route={`game/${game.id}`} />
            <Button onClick={onAbort}>{t("host.abort")}</Button>
          </>
        )}
      </section>
    </div>
  );
}

type Props = { game: GameView; seat: number; act: (command: Command) => Promise<void> };

function Actions({ game, seat, act }: Props): JSX.Element {
  const offer = (what: Offer, text: string, isAllowed: boolean) => (
    <Button
      disabled={!isAllowed || game.offers[what] !== null}
      onClick={() => act({ kind: "offer", what })}
    >
      {text}
    </Button>
  );
  return (
    <>
      {!game.outcome && (
        <div class="actions">
          {offer("take_back", t("host.takeBack"), game.may_take_back[seat] === true)}
          {offer("draw", t("play.offerDraw"), game.moves.length > 1)}
          {game.may_abort ? (
            <Button onClick={() => act({ kind: "abort" })}>{t("host.abort")}</Button>
          ) : (
            <Sure
              text={t("play.resign")}
              question={t("play.resignSure")}
              onSure={() => act({ kind: "resign" })}
            />
          )}
        </div>
      )}
      {game.may_rematch && offer("rematch", t("play.rematch"), game.connected[1 - seat] === true)}
    </>
  );
}

function Offers({ game, seat, act }: Props): JSX.Element {
  const standing = (what: Offer) => {
    const from = game.offers[what];
    // A rematch with somebody who has gone would only run their clock down.
    if (from === null || (what === "rematch" && !game.connected[from])) return null;
    return (
      <div key={what} class="asks" role="status">
        <p>
          {t(`host.${from === seat ? "asked" : "asks"}.${OFFERS[what]}`, {
            name: seatName(game, from),
          })}
        </p>
        {from !== seat && (
          <div class="buttons">
            <Button onClick={() => act({ kind: "decline", what })}>{t("host.decline")}</Button>
            <Button kind="primary" onClick={() => act({ kind: "accept", what })}>
              {t("host.accept")}
            </Button>
          </div>
        )}
      </div>
    );
  };
  return <>{(Object.keys(OFFERS) as Offer[]).map(standing)}</>;
}

function Seated({
  game,
  seat,
  secret,
  onJoin,
}: GameUpdate & Joins & { secret: string | null }): JSX.Element {
  const [dialog, setDialog] = useState<"menu" | "share" | "seat">();
  const close = () => setDialog(undefined);
  const act = useCommands(game, secret);
  const hasSite = useCatalogue()?.has_site;
  useNews(game, seat);
  const { isLost } = useStore(connection);
  const { board, outcome, club } = game;
  if (!outcome && game.names.includes(null))
    return (
      <Invitation game={game} seat={seat} onJoin={onJoin} onAbort={() => act({ kind: "abort" })} />
    );

  const route = `game/${game.id}`;
  const instead = closure(game);
  const isMyTurn = !instead && !outcome && board.actor === seat;
  const presence = (own: number) => {
    const isThere = game.connected[own] && !isLost;
    const text = t(isThere ? "host.connected" : "host.away");
    return (
      game.names[own] !== null && (
        <span class={`presence ${isThere ? "connected" : ""}`} title={text}>
          <span class="unseen">{text}</span>
        </span>
      )
    );
  };
  const download = () =>
    call("sgf", { game: game.id }).then(({ name, text }) => saveAs(name, text), complain);
  const review = placeRoute({
    source: { from: "position", position: board.position },
    task: "review",
  });
  const score = (seat === 1 ? [game.score[1], game.score[0]] : game.score).map(points).join("–");
  const isAway = seat !== null && !instead && !outcome && !game.connected[1 - seat];
  const facts = [
    seat === null && !instead && t("host.watching"),
    isAway && `${seatName(game, 1 - seat)}: ${t("host.away")}`,
    game.watchers > 0 && t("host.watchers", { n: game.watchers }),
    club
      ? `${club.title}, ${t("study.round", { n: club.round })}`
      : game.series !== game.id && t("host.score", { score }),
  ];
  return (
    <Table
      game={game}
      seat={seat}
      seatName={(own) => seatName(game, own)}
      seatNote={presence}
      onAction={isMyTurn ? (action) => act({ kind: "play", action }) : undefined}
      // The host tells of a flag by itself.
      onFlag={() => {}}
      instead={instead}
      urgent={seat !== null && <Offers game={game} seat={seat} act={act} />}
      news={JSON.stringify(game.offers)}
      toolbar={<IconButton icon="more" label={t("host.share")} onClick={() => setDialog("menu")} />}
    >
      {seat !== null && <Actions game={game} seat={seat} act={act} />}
      <p class="aside">{facts.filter(Boolean).join(" · ")}</p>
      {outcome && (
        <div class="buttons">
          {game.rematch && (
            <a class="button primary" href={`#/game/${game.rematch}`}>
              {t("host.toRematch")}
            </a>
          )}
          {club && (
            <a class="button primary" href={`#/club/${club.id}`}>
              {t("club.back")}
            </a>
          )}
          {hasSite && game.moves.length > 1 && (
            <a class="button" href={`app/#/${review}`} target={club ? "_blank" : undefined}>
              {t("review.start")}
            </a>
          )}
          <Button onClick={download}>{t("host.sgf")}</Button>
        </div>
      )}
      {dialog === "menu" && (
        <Menu
          title={t("host.share")}
          onClose={close}
          items={[
            [t("host.link"), () => setDialog("share")],
            secret !== null && [t("host.moveSeat"), () => setDialog("seat")],
            club !== null && [t("club.back"), () => go(`club/${club.id}`)],
          ]}
        />
      )}
      {dialog === "share" && (
        <Dialog title={t("host.share")} onClose={close}>
          <Share route={route} />
        </Dialog>
      )}
      {dialog === "seat" && secret && (
        <MoveSeat
          secret={secret}
          home={`${club ? "club" : "game"}/${game.series}`}
          to={route}
          onClose={close}
        />
      )}
    </Table>
  );
}
