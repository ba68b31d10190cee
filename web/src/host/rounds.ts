import { useEffect, useRef } from "preact/hooks";
import { notify } from "../lib/notices";
import { go, route } from "../lib/route";
import { playSound } from "../lib/sound";
import { useStore } from "../lib/store";
import { t } from "../text";
import type { ClubUpdate } from "./api";
import { useWatch } from "./parts";
import { seats, secretOf, seriesOf } from "./seats";

/** The id of the player's unfinished game. */
export function ownGame({ club, player }: ClubUpdate): string | undefined {
  const pairings = club.rounds.at(-1)?.pairings ?? [];
  const own = pairings.find(
    ({ players, points }) => !points && players.some((it) => it === player),
  );
  if (own?.game) seriesOf.set(own.game, club.id);
  return own?.game ?? undefined;
}

/** Takes a player of a tournament to their game when a round starts, from whatever page they are on. */
export function useRounds(): void {
  const { club } = useStore(seats);
  const view = useWatch("watchClub", club ? { club, secret: secretOf(club) } : undefined);
  const game = view && ownGame(view);
  const wasWatching = useRef(false);
  useEffect(() => {
    const run = () => go(`game/${game}`);
    if (game && route.value !== `game/${game}`) {
      playSound("offer");
      // A page that has just been opened stays where it was meant to be.
      if (wasWatching.current) run();
      else notify({ text: view.club.title, action: { label: t("club.yourGame"), run } });
    }
    wasWatching.current = Boolean(view);
    if (club && (view === null || (view?.club.id === club && view.club.is_over)))
      seats.set({ ...seats.value, club: null });
  }, [game, view === undefined, view?.club.is_over]);
}
