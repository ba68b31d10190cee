import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Board, BookMove, GrowthView, Known } from "../../../api";
import { pointOf } from "../../../board/geometry";
import { useCall } from "../../../lib/calls";
import { call } from "../../../lib/connection";
import { download, importBook } from "../../../lib/files";
import { complain } from "../../../lib/notices";
import { placeRoute } from "../../../lib/place";
import { Button, FileButton, Select } from "../../../parts/controls";
import { language, t } from "../../../text";
import { actionName, actionsName, percent, termsName } from "../../../text/words";
import { isForced } from "../engine";
import type { Events, Shown } from "./Explorer";

const NODES = [10_000, 100_000, 1_000_000, 10_000_000];
const FORMATS = ["db", "lib", "sgf"] as const;

type Props = Events & { board: Board; shown: Shown };

const resultOf = (rate: number) => (rate > 0.5 ? "win" : rate < 0.5 ? "loss" : "draw");

/** For the player who must act. A result that a file claims is no more than that until it is proved. */
function valueText({ known, claim }: { known: Known | null; claim: number | null }): string {
  if (known?.source === "proof") return t(`book.proved.${resultOf(known.win_rate)}`);
  if (claim !== null) return t(`book.claimed.${resultOf(claim)}`);
  if (!known) return "";
  if (known.source === "imported") return t("book.foreign", { rate: percent(known.win_rate) });
  return isForced(known) ? t(`book.found.${resultOf(known.win_rate)}`) : percent(known.win_rate);
}

export function BookMoves({
  board,
  shown: { book, earlier },
  title,
  onPlay,
  onPreview,
}: Props & { title: string }): JSX.Element | null {
  const row = (move: BookMove) => {
    const [action = ""] = move.actions;
    const point = pointOf(action);
    return (
      <li key={action}>
        <button
          type="button"
          class="book-move"
          onClick={() => book && onPlay(action)}
          onPointerEnter={() => onPreview([{ point, color: board.to_move, number: 1 }])}
        >
          <b>{actionName(action)}</b>
          <span class="aside">{`${move.text}${move.has_comment ? " …" : ""}`}</span>
          <span>{valueText(move)}</span>
        </button>
      </li>
    );
  };
  if (!earlier?.moves.length) return null;
  return (
    <>
      <p class="aside">{title}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul class="book-moves" tabIndex={0} onPointerLeave={() => onPreview(undefined)}>
        {earlier.moves.map(row)}
      </ul>
    </>
  );
}

export function Book(props: Props): JSX.Element {
  const { board, shown } = props;
  const { position } = board;
  const book = shown.earlier;
  const [extension, setExtension] = useState<(typeof FORMATS)[number]>("db");
  const value = book && valueText(book);
  return (
    <>
      {book && <p class="book-value">{value ? t("book.value", { value }) : t("book.none")}</p>}
      {book?.comment && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <p class="comment" tabIndex={0}>
          {book.comment}
        </p>
      )}
      <Growing board={board} growth={book?.growth ?? null} />
      <BookMoves {...props} title={t("book.moves")} />
      <Select
        label={t("files.format")}
        value={extension}
        options={FORMATS.map((name) => [name, t(`format.${name}`)])}
        onChange={setExtension}
      />
      <Button onClick={() => download(call("exportBook", { position, extension }))}>
        {t("book.export")}
      </Button>
      <FileButton
        label={t("book.import")}
        onFiles={async (files) => {
          for (const file of files) await importBook(file, position);
        }}
      />
    </>
  );
}

function Growing({ board, growth }: { board: Board; growth: GrowthView | null }): JSX.Element {
  const engines = useCall("catalogue", null).reply?.engines ?? [];
  const [nodes, setNodes] = useState(100_000);
  const [engine, setEngine] = useState("");
  const from = growth?.job.position;
  const state = growth?.is_running ? "running" : growth?.fault ? "failed" : "solved";
  const job = { position: board.position, nodes, engine: engine || null };
  return (
    <>
      {growth && from && (
        <div class={`proved growth ${state}`}>
          <p>{t(`book.growth.${state}`, { n: growth.added })}</p>
          {growth.fault && language() === "en" && <p class="problem">{growth.fault}</p>}
          <a href={`#/${placeRoute({ source: { from: "position", position: from } })}`}>
            {[termsName(from.terms), actionsName(from.moves)].filter(Boolean).join(" · ")}
          </a>
        </div>
      )}
      {growth?.is_running ? (
        <Button onClick={() => call("growBook", { job: null }).catch(complain)}>
          {t("book.stop")}
        </Button>
      ) : (
        <>
          <div class="fields">
            <Select
              label={t("book.nodes")}
              value={nodes}
              options={NODES.map((count) => [count, count.toLocaleString(language())])}
              onChange={setNodes}
            />
            {engines.length > 0 && (
              <Select
                label={t("book.engine")}
                value={engine}
                options={["", ...engines].map((name) => [name, name || "narabe"])}
                onChange={setEngine}
              />
            )}
          </div>
          <Button
            kind="primary"
            disabled={board.due.kind === "nothing"}
            onClick={() => call("growBook", { job }).catch(complain)}
          >
            {t("book.grow")}
          </Button>
        </>
      )}
    </>
  );
}
