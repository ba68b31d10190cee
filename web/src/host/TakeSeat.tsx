import type { JSX } from "preact";
import { call, isRefusal } from "../lib/connection";
import { complain, notify } from "../lib/notices";
import { replace } from "../lib/route";
import { Button } from "../parts/controls";
import { Loading } from "../parts/Stage";
import { t } from "../text";
import { Missing, useWatch } from "./parts";
import { keepSecret, ownSecret, secretOf } from "./seats";

type Props = { isClub: boolean; series: string; code: string; to: string };

/** It waits for a click, so that a program that previews links does not use up the code. */
export function TakeSeat({ isClub, series, code, to }: Props): JSX.Element {
  const secret = secretOf(series);
  const club = useWatch("watchClub", isClub ? { club: series, secret } : undefined);
  const game = useWatch("watchGame", isClub ? undefined : { game: series, secret });
  if (club === null || game === null) return <Missing />;
  if (!club && !game) return <Loading />;
  // Its secret would take the place of the one that is here.
  const holdsOne = club ? club.is_organiser || club.player !== null : game?.seat !== null;
  const take = async () => {
    keepSecret(series, (await call("claimSeat", { code, secret: ownSecret(code) })).secret);
    replace(to);
  };
  const fail = (cause: unknown) =>
    isRefusal(cause, "missing")
      ? notify({ text: t("host.badCode"), isError: true })
      : complain(cause);
  return (
    <div class="lobby">
      <section class="card">
        <p>{t(holdsOne ? "host.hasSeat" : "host.takeSeat.about")}</p>
        {!holdsOne && (
          <Button kind="primary" onClick={() => take().catch(fail)}>
            {t("host.takeSeat")}
          </Button>
        )}
      </section>
    </div>
  );
}
