import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Source, StudyView } from "../../api";
import { useStore } from "../../lib/store";
import { type Field, fieldKey, type, unsent } from "../../lib/unsent";
import { Button, Input } from "../../parts/controls";
import { t } from "../../text";
import type { Nib, Pen } from "./pen";

const NIBS: Record<Nib, string> = {
  triangle: "△",
  square: "□",
  circle: "○",
  cross: "×",
  label: "A",
  number: "1",
  arrow: "→",
  erase: "",
};

/** A text that is sent at each keystroke, and that follows what other tabs save. */
function useText(
  field: () => Field,
  view: StudyView,
  stored: string,
): [string, (text: string) => void] {
  const waiting = useStore(unsent).find((typed) => fieldKey(typed) === fieldKey(field()))?.text;
  // What was typed stands until a later view has another text. A title is stored without its spaces.
  const own = useRef<{ text: string; version: number }>(undefined);
  if (waiting !== undefined) own.current = { text: waiting, version: view.version };
  const typed = own.current;
  if (typed && typed.version < view.version && typed.text.trim() !== stored.trim())
    own.current = undefined;
  const text = own.current?.text ?? stored;
  return [text, (next) => type(field(), next, text)];
}

/** The first letter makes a study of a draft, and the next may come before that is drawn. */
type Props = { view: StudyView; source: () => Source; pen: Pen };

export function Notes({ view, source, pen }: Props): JSX.Element {
  const { node } = view;
  const [comment, setComment] = useText(
    () => ({ source: source(), node, kind: "comment" }),
    view,
    view.comment,
  );
  const [title, setTitle] = useText(
    () => ({ source: source(), node: 0, kind: "rename" }),
    view,
    view.title,
  );
  return (
    <div class="tool">
      <label class="field">
        <span>{t("notes.comment")}</span>
        <textarea
          rows={4}
          maxLength={16000}
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
      </label>
      <p class="aside">{t(pen.nib === "arrow" ? "notes.arrow" : "notes.marks")}</p>
      <div class="buttons">
        {(Object.keys(NIBS) as Nib[]).map((nib) => (
          <Button
            key={nib}
            pressed={pen.nib === nib}
            onClick={() => pen.choose(pen.nib === nib ? undefined : nib)}
          >
            {NIBS[nib]} {t(`mark.${nib}`)}
          </Button>
        ))}
      </div>
      {(pen.nib === "label" || pen.nib === "number") && (
        <Input label={t("notes.label")} value={pen.label} maxLength={40} onChange={pen.setLabel} />
      )}
      <Input label={t("notes.title")} value={title} onChange={setTitle} />
    </div>
  );
}
