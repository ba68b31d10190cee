import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../api";
import { complain } from "../../lib/notices";
import { Button } from "../../parts/controls";
import { Confirm } from "../../parts/dialogs";
import { entryName, GameRow } from "../../parts/GameRow";
import { t } from "../../text";

type Props = {
  rows: { entry: Entry; onOpen: () => unknown }[];
  page: number;
  hasMore: boolean | undefined;
  onPage: (page: number) => void;
  onRemove: (ids: number[]) => Promise<unknown>;
};

/** A page of games, of which some can be selected and removed. Only those in view count as selected. */
export function GameList({ rows, page, hasMore, onPage, onRemove }: Props): JSX.Element {
  const [ticked, setTicked] = useState<number[]>([]);
  const [isAsking, setIsAsking] = useState(false);
  const ids = rows.map(({ entry }) => entry.id);
  const selected = ids.filter((id) => ticked.includes(id));
  const tick = (id: number, isOn: boolean) =>
    setTicked(isOn ? [...selected, id] : selected.filter((other) => other !== id));
  return (
    <>
      {rows.length > 0 && (
        <div class="selection">
          <label class="tick">
            <input
              type="checkbox"
              checked={selected.length === ids.length}
              onChange={(event) => setTicked(event.currentTarget.checked ? ids : [])}
            />
            <span class="aside">{t("library.selectAll")}</span>
          </label>
          <Button disabled={selected.length === 0} onClick={() => setIsAsking(true)}>
            {t("library.remove", { n: selected.length })}
          </Button>
        </div>
      )}
      <ul class="games">
        {rows.map(({ entry, onOpen }) => (
          <li key={entry.id}>
            <label class="tick">
              <input
                type="checkbox"
                aria-label={t("library.select", { name: entryName(entry) })}
                checked={selected.includes(entry.id)}
                onChange={(event) => tick(entry.id, event.currentTarget.checked)}
              />
            </label>
            <GameRow entry={entry} onOpen={onOpen} />
          </li>
        ))}
      </ul>
      {(page > 0 || hasMore) && (
        <div class="buttons">
          <Button disabled={page === 0} onClick={() => onPage(page - 1)}>
            {t("library.newer")}
          </Button>
          <Button disabled={!hasMore} onClick={() => onPage(page + 1)}>
            {t("library.older")}
          </Button>
        </div>
      )}
      {isAsking && (
        <Confirm
          title={t("delete")}
          question={t("library.removeSure", { n: selected.length })}
          onConfirm={() => onRemove(selected).catch(complain)}
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}
