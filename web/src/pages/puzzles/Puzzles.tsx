import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { PuzzleFilter, PuzzleList, PuzzleShelf } from "../../api";
import { useCall } from "../../lib/calls";
import { changes } from "../../lib/changes";
import { call, isRefusal } from "../../lib/connection";
import { complain } from "../../lib/notices";
import { go, join, replace, replaceLater, route, split, toNumber } from "../../lib/route";
import { useStore } from "../../lib/store";
import { Button, Select } from "../../parts/controls";
import { Loading } from "../../parts/Stage";
import { t, tOr } from "../../text";
import { Sets, setRoute } from "./Sets";
import { Solving } from "./Solving";

/** Without a number, the puzzle that is due. Numbers count from 1. */
function puzzleRoute(shelf: PuzzleShelf, filter: PuzzleFilter, index?: number | null): string {
  return join(typeof index === "number" ? `puzzles/${index + 1}` : "puzzles", {
    set: shelf.from === "set" ? `${shelf.id}` : "",
    ...filter,
    grade: filter.grade ? `${filter.grade}` : "",
  });
}

export function Puzzles(): JSX.Element {
  const { parts, query } = split(useStore(route));
  const code = query.get("code");
  const id = toNumber(query.get("set"));
  const shelf: PuzzleShelf = id === undefined ? { from: "built-in" } : { from: "set", id };
  const filter = {
    theme: query.get("theme") ?? "",
    rules: query.get("rules") ?? "",
    grade: Math.min(toNumber(query.get("grade")) ?? 0, 9),
  };
  const number = toNumber(parts[1]);
  if (code !== null) return <SharedSet key={code} code={code} />;
  return <Shelf key={id} shelf={shelf} filter={filter} index={number ? number - 1 : null} />;
}

function SharedSet({ code }: { code: string }): JSX.Element {
  useEffect(() => {
    const replace = replaceLater();
    call("changeSet", { kind: "open", code }).then(
      ({ id }) => replace(setRoute(id)),
      (cause) => {
        replace("puzzles");
        complain(cause);
      },
    );
  }, []);
  return <Loading />;
}

type Props = { shelf: PuzzleShelf; filter: PuzzleFilter; index: number | null };

function Shelf({ shelf, filter, index }: Props): JSX.Element {
  const { reply, earlier: list } = useCall(
    "puzzles",
    { shelf, filter, after: index },
    useStore(changes.puzzles),
    (cause) => (isRefusal(cause, "missing") ? replace("puzzles") : complain(cause)),
  );
  const isKnown = list !== undefined && index !== null && index < list.count;
  useEffect(() => {
    if (!reply || isKnown) return;
    const anything = { theme: "", rules: "", grade: 0 };
    replace(puzzleRoute(shelf, reply.next === null ? anything : filter, reply.next));
  }, [reply, isKnown]);
  if (!isKnown) return <Loading />;

  const goOn = (change: Partial<PuzzleFilter>) => {
    const wanted = { ...filter, ...change };
    const from = route.value;
    return call("puzzles", { shelf, filter: wanted, after: index }).then(
      ({ next }) => route.value === from && go(puzzleRoute(shelf, wanted, next)),
      complain,
    );
  };
  return (
    <Solving
      // A set's puzzles move up when one is removed.
      key={`${index} ${list.count}`}
      shelf={shelf}
      index={index}
      title={t("puzzle.title", { n: index + 1 })}
      next={{ label: t("puzzle.next"), go: () => goOn({}) }}
    >
      <Progress list={list} filter={filter} isRated={shelf.from !== "set"} onFilter={goOn} />
      <Sets id={shelf.from === "set" ? shelf.id : undefined} index={index} />
    </Solving>
  );
}

function Progress({
  list,
  filter,
  isRated,
  onFilter,
}: {
  list: PuzzleList;
  filter: PuzzleFilter;
  isRated: boolean;
  onFilter: (change: Partial<PuzzleFilter>) => unknown;
}): JSX.Element {
  const choices = (any: string, names: string[], prefix: string): [string, string][] => [
    ["", any],
    ...names.map((name): [string, string] => [name, tOr(prefix + name, name)]),
  ];
  return (
    <div class="card">
      <h2>{t("puzzle.progress")}</h2>
      {isRated && <p class="rating">{t("puzzle.rating", { n: `${Math.round(list.rating)}` })}</p>}
      {list.due > 0 && <p class="aside">{t("puzzle.due", { n: list.due })}</p>}
      <div class="fields wide">
        <Select
          label={t("terms.rules")}
          value={filter.rules}
          options={choices(t(isRated ? "puzzle.usualRules" : "search.any"), list.rules, "rules.")}
          onChange={(rules) => onFilter({ rules, theme: "", grade: 0 })}
        />
        <Select
          label={t("puzzle.theme")}
          value={filter.theme}
          options={choices(t("search.any"), list.themes, "theme.")}
          onChange={(theme) => onFilter({ theme, grade: 0 })}
        />
      </div>
      {list.grades.map(
        ([solved, all], at) =>
          all > 0 && (
            <Button
              key={at}
              kind="grade"
              pressed={filter.grade === at + 1}
              onClick={() => onFilter({ grade: filter.grade === at + 1 ? 0 : at + 1 })}
            >
              <span>{t("puzzle.grade", { n: at + 1 })}</span>
              <span class="meter" style={{ "--share": `${(100 * solved) / all}%` }} />
              <span>{`${solved} / ${all}`}</span>
            </Button>
          ),
      )}
    </div>
  );
}
