// The user's own sets of puzzles: choosing, loading, making and sharing them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Position, SetChanged, SetEntry } from "../../api";
import { useCall } from "../../lib/calls";
import { changes } from "../../lib/changes";
import { call } from "../../lib/connection";
import { download, sendFile } from "../../lib/files";
import { complain, notify, reasons } from "../../lib/notices";
import { go, join, linkTo } from "../../lib/route";
import { keptStore, useStore } from "../../lib/store";
import { Button, FileButton, Input, Segments, Select } from "../../parts/controls";
import { Dialog } from "../../parts/dialogs";
import { LinkField } from "../../parts/LinkField";
import { Sure } from "../../parts/Sure";
import { t } from "../../text";

/** In a list of sets, the choice that is none of them. */
const NO_SET = -1;

/** The set that the editor last added to. */
const lastSet = keptStore("set", "sessionStorage", { id: NO_SET });

export function setRoute(id: number | null): string {
  return id === null || id === NO_SET ? "puzzles" : `puzzles?set=${id}`;
}

export function reportAdded({ id, added }: SetChanged): void {
  const action = { label: t("set.open"), run: () => go(setRoute(id)) };
  notify({ text: t("set.added", { n: added }), ...(id !== null && { action }) });
}

function useSets(): SetEntry[] {
  return useCall("puzzleSets", null, useStore(changes.puzzles)).earlier ?? [];
}

function option({ id, title, puzzles, is_mistakes }: SetEntry): [number, string] {
  return [id, `${is_mistakes ? t("set.mistakes") : title || t("set.unnamed")} (${puzzles})`];
}

/** `id` is the set in hand, and `index` its puzzle. */
export function Sets({ id, index }: { id: number | undefined; index: number }): JSX.Element {
  const sets = useSets();
  const [isSharing, setIsSharing] = useState(false);
  const own = sets.find((set) => set.id === id);
  const load = async (file: File) => {
    const read = await sendFile(file, (sent) => call("changeSet", { kind: "read", ...sent }));
    if (!read) return;
    go(setRoute(read.id));
    if (read.left_out > 0) notify({ text: t("set.leftOut", { n: read.left_out }) });
  };
  return (
    <div class="card sets">
      <Select
        label={t("set.choose")}
        value={id ?? NO_SET}
        options={[[NO_SET, t("set.builtIn")], ...sets.map(option)]}
        onChange={(id) => go(setRoute(id))}
      />
      <div class="buttons">
        <FileButton
          label={t("set.load")}
          multiple={false}
          onFiles={([file]) => file && load(file)}
        />
        <Button
          onClick={() => {
            lastSet.set({ id: own && !own.is_mistakes ? own.id : NO_SET });
            go("open?task=edit");
          }}
        >
          {t("set.make")}
        </Button>
        {own && <Button onClick={() => setIsSharing(true)}>{t("set.share")}</Button>}
      </div>
      {own && (
        <div class="buttons">
          <Sure
            text={t("set.removePuzzle")}
            question={t("set.sure")}
            onSure={() =>
              call("changeSet", { kind: "remove-puzzle", id: own.id, index }).catch(complain)
            }
          />
          <Sure
            text={t("set.remove")}
            question={t("set.sure")}
            onSure={() => call("changeSet", { kind: "remove", id: own.id }).catch(complain)}
          />
        </div>
      )}
      {own && isSharing && <Sharing set={own} onClose={() => setIsSharing(false)} />}
    </div>
  );
}

function Sharing({ set, onClose }: { set: SetEntry; onClose: () => void }): JSX.Element {
  const { id } = set;
  const [title, setTitle] = useState(set.title);
  const shared = useCall("shareSet", { id }, set.title).earlier;
  const rename = (title: string) => {
    setTitle(title);
    call("changeSet", { kind: "rename", id, title }).catch(complain);
  };
  return (
    <Dialog title={t("set.share")} onClose={onClose}>
      {!set.is_mistakes && <Input label={t("set.title")} value={title} onChange={rename} />}
      {shared?.code && (
        <LinkField label={t("host.link")} link={linkTo(join("puzzles", { code: shared.code }))} />
      )}
      {shared && <p class="aside">{t(shared.code ? "set.link.about" : "set.tooLarge")}</p>}
      <Button disabled={!shared} onClick={() => shared && download(Promise.resolve(shared.file))}>
        {t("set.download")}
      </Button>
    </Dialog>
  );
}

/** The solver finds the solution, so a position without one cannot be added. */
export function AddToSet({
  position,
  onClose,
}: {
  position: Position;
  onClose: () => void;
}): JSX.Element {
  const sets = useSets().filter((set) => !set.is_mistakes);
  const last = useStore(lastSet).id;
  const id = sets.find((set) => set.id === last)?.id ?? null;
  const [title, setTitle] = useState("");
  const [goal, setGoal] = useState<"win" | "defend">("win");
  const [state, setState] = useState({ isSolving: false, problem: "" });
  const add = () => {
    setState({ isSolving: true, problem: "" });
    return call("addPuzzle", { id, title, position, is_defence: goal === "defend" }).then(
      (changed) => {
        lastSet.set({ id: changed.id ?? NO_SET });
        onClose();
        reportAdded(changed);
      },
      (cause) => setState({ isSolving: false, problem: reasons(cause).join(" ") || t("offline") }),
    );
  };
  return (
    <Dialog title={t("set.add")} onClose={onClose}>
      <Segments
        label={t("set.goal")}
        value={goal}
        options={[
          ["win", t("set.goal.win")],
          ["defend", t("set.goal.defend")],
        ]}
        onChange={setGoal}
      />
      <Select
        label={t("set.choose")}
        value={id ?? NO_SET}
        options={[[NO_SET, t("set.new")], ...sets.map(option)]}
        onChange={(id) => lastSet.set({ id })}
      />
      {id === null && <Input label={t("set.title")} value={title} onChange={setTitle} />}
      <footer>
        {state.problem && (
          <p class="problem" role="alert">
            {state.problem}
          </p>
        )}
        <div class="buttons">
          <Button kind="primary wide" onClick={add}>
            {t(state.isSolving ? "checking" : "set.solveAndAdd")}
          </Button>
        </div>
      </footer>
    </Dialog>
  );
}
