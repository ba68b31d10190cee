import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../lib/connection";
import { complain } from "../lib/notices";
import { go, linkedPosition, toNumber } from "../lib/route";
import { useStore } from "../lib/store";
import { ClockField } from "../parts/ClockField";
import { Button, Input, Select } from "../parts/controls";
import { TermsFields } from "../parts/TermsFields";
import { t } from "../text";
import type { TimeControl } from "./api";
import { Enter, useCatalogue } from "./parts";
import { keepSecret, seats } from "./seats";

function linkedClock(query: URLSearchParams): TimeControl | null {
  const [seconds, increment = 0] = (query.get("clock") ?? "").split("+").map(toNumber);
  return seconds ? { seconds, increment } : null;
}

/** Makes a game or a tournament. The local app sends its user here with the terms in the address. */
export function Lobby({ isClub, query }: { isClub: boolean; query: URLSearchParams }): JSX.Element {
  const [terms, setTerms] = useState(linkedPosition(query).terms);
  const [clock, setClock] = useState(linkedClock(query));
  const [seat, setSeat] = useState(-1);
  const [title, setTitle] = useState("");
  const { recent } = useStore(seats);
  const catalogue = useCatalogue();
  const createGame = async (name: string) => {
    const made = await call("createGame", { terms, clock, name, seat: seat < 0 ? null : seat });
    keepSecret(made.game, made.secret);
    go(`game/${made.game}`);
  };
  const createClub = async () => {
    const made = await call("createClub", { terms, clock, title });
    keepSecret(made.club, made.secret);
    go(`club/${made.club}`);
  };
  return (
    <div class="lobby">
      <section class="card">
        <p>{t(isClub ? "club.about" : "host.about")}</p>
        <TermsFields terms={terms} onChange={setTerms} />
        <div class="fields">
          <ClockField clock={clock} onChange={setClock} />
          {!isClub && (
            <Select
              label={t("play.begins")}
              value={seat}
              options={[
                [-1, t("host.lot")],
                [0, t("host.me")],
                [1, t("host.opponent")],
              ]}
              onChange={setSeat}
            />
          )}
        </div>
        {isClub ? (
          <>
            <Input
              label={t("club.name")}
              value={title}
              maxLength={catalogue?.max_name_chars}
              onChange={setTitle}
            />
            <Button
              kind="primary"
              disabled={!title.trim()}
              onClick={() => createClub().catch(complain)}
            >
              {t("club.create")}
            </Button>
          </>
        ) : (
          <Enter text={t("host.create")} onEnter={createGame} />
        )}
      </section>
      {recent.length > 0 && (
        <section class="card">
          <h2>{t("host.yours")}</h2>
          <ul class="recent">
            {recent.map(({ route, title }) => (
              <li key={route}>
                <a href={`#/${route}`}>{title}</a>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
