import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../lib/connection";
import { complain } from "../lib/notices";
import { useStore } from "../lib/store";
import { Button, IconButton } from "../parts/controls";
import { Menu } from "../parts/dialogs";
import { Loading } from "../parts/Stage";
import { t } from "../text";
import type { ClubPlayer, ClubUpdate, ClubView, Order, PairingView, Verdict } from "./api";
import { Enter, Missing, MoveSeat, points, Share, termsAndClock, useWatch } from "./parts";
import { ownGame } from "./rounds";
import { ownSecret, remember, seats, secretOf } from "./seats";

type Organise = (command: Order) => Promise<unknown>;

export function Club({ id }: { id: string }): JSX.Element {
  useStore(seats);
  const [joins, setJoins] = useState(0);
  const secret = secretOf(id);
  const view = useWatch("watchClub", { club: id, secret }, joins);
  const join = async (name: string) => {
    await call("joinClub", { club: id, name, secret: ownSecret(id) });
    setJoins(joins + 1);
  };
  if (view === null) return <Missing />;
  return view ? <Night view={view} secret={secret ?? ""} onJoin={join} /> : <Loading />;
}

function nameOf({ players }: ClubView, player: number): string {
  return players[player]?.name ?? "?";
}

type NightProps = { view: ClubUpdate; secret: string; onJoin: (name: string) => Promise<void> };

function Night({ view, secret, onJoin }: NightProps): JSX.Element {
  const { club, player, is_organiser } = view;
  // Whose place is to move: this browser's, or a player's.
  const [moving, setMoving] = useState<{ name?: string }>();
  const route = `club/${club.id}`;
  const isMember = is_organiser || player !== null;
  const organise: Organise = (command) =>
    call("organise", { club: club.id, secret, command }).catch(complain);
  const own = ownGame(view);
  useEffect(() => {
    if (isMember) remember(route, club.title);
    if (player !== null && !club.is_over) seats.set({ ...seats.value, club: club.id });
  }, [isMember, player]);
  const round = club.rounds.length + 1;
  return (
    <div class="lobby">
      <section class="card">
        <h2>{club.title}</h2>
        <p class="aside">
          {termsAndClock(club)} · {t("club.players", { n: club.players.length })}
        </p>
        {club.may_join && player === null && <Enter text={t("club.join")} onEnter={onJoin} />}
        {player !== null && !own && !club.is_over && !club.players[player]?.has_withdrawn && (
          <p class="hint">{t("club.joined")}</p>
        )}
        {own && (
          <a class="button primary" href={`#/game/${own}`}>
            {t("club.yourGame")}
          </a>
        )}
        {club.is_over && <p class="hint">{t("club.over")}</p>}
        {is_organiser && !club.is_over && round <= Math.max(1, club.round_count) && (
          <Button
            kind="primary"
            disabled={!club.may_start_round}
            onClick={() => organise({ kind: "start", round })}
          >
            {t("club.start", { n: round })}
          </Button>
        )}
        {club.may_join && isMember && (
          <>
            <p>{t("club.share")}</p>
            <Share route={route} />
          </>
        )}
        {isMember && !club.is_over && (
          <Button onClick={() => setMoving({})}>{t("host.moveSeat")}</Button>
        )}
      </section>
      {club.players.length > 0 && (
        <Standings
          club={club}
          own={player}
          onMove={(name) => setMoving({ name })}
          organise={is_organiser && !club.is_over && organise}
        />
      )}
      {club.rounds
        .map(({ pairings, bye }, index) => (
          <section key={index} class="card">
            <h2>{t("club.round", { n: index + 1 })}</h2>
            <ul>
              {pairings.map((pairing) => (
                <Pairing
                  key={pairing.players.join()}
                  club={club}
                  pairing={pairing}
                  organise={is_organiser && organise}
                />
              ))}
            </ul>
            {bye !== null && <p class="aside">{t("club.bye", { name: nameOf(club, bye) })}</p>}
          </section>
        ))
        .reverse()}
      {moving && (
        <MoveSeat
          secret={secret}
          home={route}
          to={route}
          player={moving.name === undefined ? undefined : { club: club.id, name: moving.name }}
          onClose={() => setMoving(undefined)}
        />
      )}
    </div>
  );
}

type Props = { club: ClubView; organise: Organise | false };

function Standings({
  club,
  own,
  organise,
  onMove,
}: Props & { own: number | null; onMove: (name: string) => void }): JSX.Element {
  const [chosen, setChosen] = useState<ClubPlayer>();
  return (
    <section class="card">
      <h2>{t("club.standings")}</h2>
      <table>
        <thead>
          <tr>
            <td />
            <th>{t("club.player")}</th>
            <th>{t("club.points")}</th>
            <th>{t("club.tieBreak")}</th>
          </tr>
        </thead>
        <tbody>
          {club.standings.map(({ rank, player, points: scored, sonneborn_berger }) => {
            const name = nameOf(club, player);
            const hasWithdrawn = club.players[player]?.has_withdrawn;
            return (
              <tr key={name} class={player === own ? "own" : ""}>
                <td>{rank}</td>
                <th scope="row">
                  {name} {hasWithdrawn && <span class="aside">({t("club.withdrawn")})</span>}
                </th>
                <td>{points(scored)}</td>
                <td>{sonneborn_berger}</td>
                {organise && (
                  <td>
                    <IconButton
                      icon="more"
                      label={name}
                      onClick={() => setChosen(club.players[player])}
                    />
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {organise && chosen && (
        <Menu
          title={chosen.name}
          onClose={() => setChosen(undefined)}
          items={[
            [t("host.moveSeat"), () => onMove(chosen.name)],
            chosen.has_withdrawn
              ? [t("club.reinstate"), () => organise({ kind: "reinstate", name: chosen.name })]
              : [
                  t(club.rounds.length > 0 ? "club.withdraw" : "club.remove", {
                    name: chosen.name,
                  }),
                  () => organise({ kind: "withdraw", name: chosen.name }),
                ],
          ]}
        />
      )}
    </section>
  );
}

function Pairing({ club, pairing, organise }: Props & { pairing: PairingView }): JSX.Element {
  const [isDeciding, setIsDeciding] = useState(false);
  const { game } = pairing;
  const [first = "", second = ""] = pairing.players.map((player) => nameOf(club, player));
  const names = `${first} – ${second}`;
  const verdicts: [Verdict, string][] = [
    ["first", t("ending.won", { name: first })],
    ["second", t("ending.won", { name: second })],
    ["draw", t("result.draw")],
    ["neither", t("club.neither")],
  ];
  const mayDecide = organise && game;
  return (
    <li class="pairing">
      {game ? <a href={`#/game/${game}`}>{names}</a> : <span>{names}</span>}
      <span class="score">{pairing.points?.map(points).join("–") ?? t("club.underWay")}</span>
      {mayDecide && (
        <IconButton icon="more" label={t("club.decide")} onClick={() => setIsDeciding(true)} />
      )}
      {mayDecide && isDeciding && (
        <Menu
          title={t("club.decide")}
          onClose={() => setIsDeciding(false)}
          items={verdicts.map(([verdict, text], index) => [
            index < 2 ? `${index === 0 ? "1–0" : "0–1"} · ${text}` : text,
            () => organise({ kind: "adjudicate", game, verdict }),
          ])}
        />
      )}
    </li>
  );
}
