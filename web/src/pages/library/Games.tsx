import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Search } from "../../api";
import { useCall } from "../../lib/calls";
import { changes } from "../../lib/changes";
import { call, isRefusal } from "../../lib/connection";
import { upload } from "../../lib/files";
import { complain } from "../../lib/notices";
import { replace, route, split } from "../../lib/route";
import { openGame, searchOf, searchRoute, type Text } from "../../lib/search";
import { useStore } from "../../lib/store";
import { Button, FileButton, Input, Select } from "../../parts/controls";
import { t, tOr } from "../../text";
import { termsName } from "../../text/words";
import { GameList } from "./GameList";
import { PositionDialog } from "./PositionDialog";

const TYPING_MILLISECONDS = 300;

/** The value, once it has stood for a moment. */
function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

export function Games(): JSX.Element {
  const here = useStore(route);
  const typed = searchOf(split(here).query);
  const search = searchOf(split(useSettled(here)).query);
  // Some keyboards type wide digits.
  for (const name of ["since", "until"] as const) search[name] = search[name].normalize("NFKC");
  const [picksPosition, setPicksPosition] = useState(false);
  const catalogue = useCall("catalogue", null).reply;
  const { earlier, reply, refusal } = useCall(
    "search",
    search,
    useStore(changes.database),
    (cause) => isRefusal(cause, "bad-date") || complain(cause),
  );
  const found = refusal ? undefined : earlier;
  const change = (part: Partial<Search>) => replace(searchRoute({ ...typed, page: 0, ...part }));
  const field = (name: Text) => ({
    label: t(`search.${name}`),
    value: typed[name],
    onChange: (value: string) => change({ [name]: value }),
  });
  const dateNote = (name: "since" | "until", read: string | null | undefined) => {
    const text = search[name].trim();
    if (isRefusal(refusal, "bad-date") && refusal.message === text)
      return (
        <p class="problem" role="alert">
          {t("problem.bad-date", { text })}
        </p>
      );
    return !!read && read !== text && <p class="aside">{t("search.readAs", { date: read })}</p>;
  };
  const anyOf = (names: string[], prefix: string): [string, string][] => [
    ["", t("search.any")],
    ...names.map((name): [string, string] => [name, tOr(prefix + name, name)]),
  ];
  const protocols = catalogue?.presets[0]?.openings.slice(1) ?? [];
  const { position } = typed;
  return (
    <section class="card database">
      <header>
        <h2>{t("library.games")}</h2>
        <FileButton label={t("library.import")} onFiles={(files) => upload(files, false)} />
      </header>
      <div class="fields">
        <Input {...field("player")} />
        <Input {...field("opponent")} />
        <Input {...field("since")} placeholder="2015" note={dateNote("since", reply?.dates[0])} />
        <Input
          {...field("until")}
          placeholder="2019-08"
          note={dateNote("until", reply?.dates[1])}
        />
        <Input {...field("event")} />
        <Select
          {...field("result")}
          options={anyOf(["black-wins", "white-wins", "draw"], "result.")}
        />
        <Select
          {...field("rules")}
          options={anyOf(catalogue?.presets.map(({ name }) => name) ?? [], "rules.")}
        />
        <Select
          {...field("opening")}
          options={anyOf([...protocols, ...(catalogue?.opening_names ?? [])], "opening.")}
        />
        <Select
          label={t("search.order")}
          value={typed.is_oldest_first ? "oldest" : "newest"}
          options={[
            ["newest", t("search.newest")],
            ["oldest", t("search.oldest")],
          ]}
          onChange={(order) => change({ is_oldest_first: order === "oldest" })}
        />
      </div>
      <div class="buttons">
        <Button onClick={() => setPicksPosition(true)}>{t("search.position")}</Button>
        <Button disabled={here === "library"} onClick={() => replace("library")}>
          {t("search.clear")}
        </Button>
      </div>
      {position && (
        <p class="aside">
          {t("search.position.is", { moves: `${position.start} ${position.moves}`.trim() })} ·{" "}
          {termsName(position.terms)}
        </p>
      )}
      {found && (
        <p class="found" role="status">
          {found.count > 0 || here !== "library"
            ? t("library.found", { n: found.count })
            : t("library.games.none")}
        </p>
      )}
      <GameList
        rows={
          found?.page.items.map((entry) => ({
            entry,
            onOpen: () => openGame(entry.id, search.position),
          })) ?? []
        }
        page={search.page}
        hasMore={found?.page.has_more}
        onPage={(page) => change({ page })}
        onRemove={(games) => call("remove", { own: [], games })}
      />
      {picksPosition && (
        <PositionDialog
          start={position}
          onPick={(position) => change({ position })}
          onClose={() => setPicksPosition(false)}
        />
      )}
    </section>
  );
}
