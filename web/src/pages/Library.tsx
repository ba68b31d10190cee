import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Own, Search } from "../api";
import { useCall } from "../lib/calls";
import { changes } from "../lib/changes";
import { openStudy, upload } from "../lib/files";
import { complain } from "../lib/notices";
import { go } from "../lib/route";
import { call } from "../lib/socket";
import { useStore } from "../lib/store";
import { Button, FileButton, IconButton, Input, Select } from "../parts/controls";
import { GameRow } from "../parts/GameRow";
import { language, t, tOr } from "../text";

const ANYTHING: Search = {
  player: "",
  event: "",
  since: "",
  until: "",
  result: "",
  rules: "",
  opening: "",
  page: 0,
};
const TYPING_MILLISECONDS = 250;

export function Library(): JSX.Element {
  return (
    <div class="library">
      <Shelf />
      <Games />
    </div>
  );
}

function Pages({
  page,
  hasMore,
  onPage,
}: {
  page: number;
  hasMore: boolean | undefined;
  onPage: (page: number) => void;
}): JSX.Element | null {
  return page === 0 && !hasMore ? null : (
    <div class="buttons">
      <Button disabled={page === 0} onClick={() => onPage(page - 1)}>
        {t("library.newer")}
      </Button>
      <Button disabled={!hasMore} onClick={() => onPage(page + 1)}>
        {t("library.older")}
      </Button>
    </div>
  );
}

function Shelf(): JSX.Element {
  const [page, setPage] = useState(0);
  const [doomed, setDoomed] = useState<number>();
  const shelf = useCall("shelf", { page, remove: null }, useStore(changes.shelf)).earlier;
  const remove = (id: number) => call("shelf", { page, remove: id }).catch(complain);
  const row = ({ entry, is_game, changed }: Own) => (
    <li key={entry.id}>
      <GameRow
        entry={{
          ...entry,
          title: entry.title || (is_game ? "" : t("library.study")),
          date: new Date(1000 * changed).toLocaleDateString(language()),
        }}
        onOpen={() => go(is_game ? `play/${entry.id}` : `study/${entry.id}/0`)}
      />
      {doomed === entry.id ? (
        <Button kind="danger" onClick={() => remove(entry.id)}>
          {t("deleteSure")}
        </Button>
      ) : (
        <IconButton icon="remove" label={t("delete")} onClick={() => setDoomed(entry.id)} />
      )}
    </li>
  );
  return (
    <section class="card">
      <h2>{t("library.own")}</h2>
      {shelf?.items.length === 0 && <p class="aside">{t("library.own.none")}</p>}
      <ul class="games">{shelf?.items.map(row)}</ul>
      <Pages page={page} hasMore={shelf?.has_more} onPage={setPage} />
    </section>
  );
}

function Games(): JSX.Element {
  const [typed, setTyped] = useState(ANYTHING);
  const [search, setSearch] = useState(ANYTHING);
  const catalogue = useCall("catalogue", null).reply;
  const found = useCall("search", search, useStore(changes.database)).earlier;
  useEffect(() => {
    const year = (text: string) => (/^\d{4}/.test(text) ? text : "");
    const timer = setTimeout(
      () => setSearch({ ...typed, since: year(typed.since), until: year(typed.until) }),
      TYPING_MILLISECONDS,
    );
    return () => clearTimeout(timer);
  }, [typed]);
  const field = (name: Exclude<keyof Search, "page">) => ({
    label: t(`search.${name}`),
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  const anyOf = (names: string[], prefix: string): [string, string][] => [
    ["", t("search.any")],
    ...names.map((name): [string, string] => [name, tOr(prefix + name, name)]),
  ];
  const protocols = catalogue?.presets[0]?.openings.slice(1) ?? [];
  return (
    <section class="card">
      <header>
        <h2>{t("library.games")}</h2>
        <FileButton label={t("library.import")} onFiles={(files) => upload(files, false)} />
      </header>
      <div class="fields">
        <Input {...field("player")} />
        <Input {...field("event")} />
        <Input {...field("since")} placeholder="2015" />
        <Input {...field("until")} placeholder="2019-08" />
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
      </div>
      {found?.items.length === 0 && <p class="aside">{t("library.games.none")}</p>}
      <ul class="games">
        {found?.items.map((entry) => (
          <li key={entry.id}>
            <GameRow
              entry={entry}
              onOpen={() => openStudy({ from: "database", id: entry.id, position: null })}
            />
          </li>
        ))}
      </ul>
      <Pages
        page={search.page}
        hasMore={found?.has_more}
        onPage={(page) => setSearch({ ...search, page })}
      />
    </section>
  );
}
