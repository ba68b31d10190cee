// All that helps to prepare an opening.

import type { JSX } from "preact";
import type { Board, BookView, Stone } from "../../../api";
import type { Turn } from "../../../board/geometry";
import { useCall } from "../../../lib/calls";
import { changes } from "../../../lib/changes";
import { isSamePosition } from "../../../lib/place";
import { places } from "../../../lib/settings";
import { useStore } from "../../../lib/store";
import { Segments } from "../../../parts/controls";
import { t } from "../../../text";
import { Book, BookMoves } from "./Book";
import { Games } from "./Games";
import { Laboratory } from "./Laboratory";
import { Repertoire } from "./Repertoire";

const PARTS = ["games", "book", "laboratory", "repertoire"] as const;

export type Events = {
  onPlay: (...actions: string[]) => void;
  onPreview: (moves: Stone[] | undefined) => void;
};

/** `book` is missing while that of another position is being replaced. */
export type Shown = { book: BookView | undefined; earlier: BookView | undefined };

/** Without a board, nothing is asked for. It keeps up with a book that grows. */
export function useBook(board: Board | undefined): Shown {
  const { earlier } = useCall(
    "book",
    board && { position: board.position },
    useStore(changes.book),
  );
  const isCurrent = isSamePosition(earlier?.position, board?.position);
  return { book: isCurrent ? earlier : undefined, earlier };
}

type Props = Events & {
  board: Board;
  turn: Turn;
  shown: Shown;
  onDrill: (line: number) => void;
  onBusy: (isBusy: boolean) => void;
};

export function Explorer({ board, turn, shown, onDrill, onBusy, ...events }: Props): JSX.Element {
  const { explorer } = useStore(places);
  const part = PARTS.find((name) => name === explorer) ?? "games";
  return (
    <div class="tool">
      <Segments
        kind="segments parts"
        label={t("tool.explorer")}
        value={part}
        options={PARTS.map((name) => [name, t(`explorer.part.${name}`)])}
        onChange={(explorer) => places.set({ ...places.value, explorer })}
      />
      {part === "games" && (
        <Games board={board} turn={turn} {...events}>
          <BookMoves board={board} shown={shown} title={t("book.moves")} {...events} />
        </Games>
      )}
      {part === "book" && <Book board={board} shown={shown} {...events} />}
      {part === "laboratory" && <Laboratory board={board} onBusy={onBusy} {...events} />}
      {part === "repertoire" && <Repertoire board={board} onDrill={onDrill} />}
    </div>
  );
}
