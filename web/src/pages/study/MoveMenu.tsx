import type { JSX } from "preact";
import type { StudyView } from "../../api";
import { canCopy, copy } from "../../lib/files";
import { notice, notify } from "../../lib/notices";
import { Menu } from "../../parts/dialogs";
import { t } from "../../text";
import { actionName } from "../../text/words";
import type { Studied } from "./view";

type Props = {
  view: StudyView;
  change: Studied["change"];
  onComment: () => void;
  onClose: () => void;
};

export function MoveMenu({ view, change, onComment, onClose }: Props): JSX.Element {
  const own = view.tree.find(({ id }) => id === view.node);
  const move = own?.color ? `${own.number}. ${own.action}` : actionName(own?.action ?? "");
  const isRoot = view.node === 0;
  const { start, moves } = view.board.position;
  const restore = () => change({ kind: "restore" });
  const remove = async () => {
    const before = notice.value;
    await change({ kind: "remove" });
    // Otherwise it has been refused, and the notice says why.
    if (notice.value === before)
      notify({
        text: t("study.removed", { move }),
        action: { label: t("play.undo"), run: restore },
      });
  };
  return (
    <Menu
      title={move || t("study.menu")}
      onClose={onClose}
      items={[
        [t("study.comment"), onComment],
        !isRoot && [t("study.promote"), () => change({ kind: "promote" })],
        !isRoot && [t("study.remove"), remove],
        view.may_restore && [t("study.restore"), restore],
        canCopy && !start && moves !== "" && [t("study.copy"), () => copy(moves)],
      ]}
    />
  );
}
