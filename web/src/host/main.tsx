// The page of `narabe host`: games between people, by a link.

import type { JSX } from "preact";
import { route, split } from "../lib/route";
import { openSocket } from "../lib/socket";
import { useStore } from "../lib/store";
import { Frame, show, useLooks } from "../parts/Frame";
import { t } from "../text";
import { Club } from "./Club";
import { Game } from "./Game";
import { Lobby } from "./Lobby";
import { useRounds } from "./rounds";
import { TakeSeat } from "./TakeSeat";

function Host(): JSX.Element {
  useLooks();
  useRounds();
  const { parts, query } = split(useStore(route));
  const [name, id, series, code] = parts;
  const isClub = name === "club";
  const links = [
    { text: t("host.title"), route: "new", isCurrent: !isClub },
    { text: t("club"), route: "club", isCurrent: isClub },
  ];
  return (
    <Frame links={links} title={t(isClub ? "club" : "host.title")}>
      {name === "game" && id ? (
        <Game key={id} id={id} />
      ) : isClub && id ? (
        <Club key={id} id={id} />
      ) : name === "seat" && series && code ? (
        <TakeSeat isClub={id === "club"} series={series} code={code} to={query.get("to") ?? ""} />
      ) : (
        <Lobby isClub={isClub} query={query} />
      )}
    </Frame>
  );
}

openSocket("host");
void show(<Host />);
