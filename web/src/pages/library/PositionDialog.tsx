import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Board as BoardView, Position } from "../../api";
import { Board } from "../../board/Board";
import { useView } from "../../lib/calls";
import { call } from "../../lib/connection";
import { USUAL_TERMS } from "../../lib/settings";
import { Button } from "../../parts/controls";
import { Dialog } from "../../parts/dialogs";
import { TermsFields } from "../../parts/TermsFields";
import { t } from "../../text";

type Props = {
  start: Position | null;
  onPick: (position: Position | null) => void;
  onClose: () => void;
};

/** A board on which to play the position that is searched for. */
export function PositionDialog({ start, onPick, onClose }: Props): JSX.Element | null {
  const [board, enqueue] = useView<BoardView>();
  const show = (position: Position) => enqueue(() => call("look", { position, action: null }));
  useEffect(() => void show(start ?? { terms: USUAL_TERMS, start: "", moves: "" }), []);
  if (!board) return null;
  const { position } = board;
  const play = (action: string) =>
    enqueue((board) => board && call("look", { position: board.position, action }));
  const pick = () => {
    onPick(position.start || position.moves ? position : null);
    onClose();
  };
  return (
    <Dialog kind="with-board" title={t("search.position")} onClose={onClose}>
      <p class="aside">{t("search.position.how")}</p>
      <Board board={board} onPoint={play} />
      <TermsFields
        terms={position.terms}
        hasOpening={false}
        onChange={(terms) => show({ terms: { ...terms, opening: "none" }, start: "", moves: "" })}
      />
      <footer class="buttons">
        <Button
          repeats
          disabled={!position.moves}
          onClick={() => show({ ...position, moves: position.moves.replace(/ ?\S+$/, "") })}
        >
          {t("play.undo")}
        </Button>
        <Button kind="primary" onClick={pick}>
          {t("search.start")}
        </Button>
      </footer>
    </Dialog>
  );
}
