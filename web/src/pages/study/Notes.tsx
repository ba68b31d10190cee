import type { JSX } from "preact";
import type { Change, Sign, StudyView } from "../../api";
import { Button, Input } from "../../parts/controls";
import { t } from "../../text";
import { type InTurn, useSavedText } from "./text";

const SHAPES = { triangle: "△", square: "□", circle: "○", cross: "×" };

type Pen = Sign | "erase" | undefined;
type Props = {
  view: StudyView;
  pen: Pen;
  onPen: (pen: Pen) => void;
  onSave: (change: Change) => Promise<StudyView>;
  inTurn: InTurn;
};

/** Every keystroke is saved, so there is nothing to lose. */
export function Notes({ view, pen, onPen, onSave, inTurn }: Props): JSX.Element {
  const [comment, setComment] = useSavedText(
    view.comment,
    async (text, before) => (await onSave({ kind: "comment", text, before })).comment,
    inTurn,
  );
  const [title, setTitle] = useSavedText(
    view.title,
    async (title, before) => (await onSave({ kind: "rename", title, before })).title,
    inTurn,
  );
  const held = typeof pen === "object" ? pen.shape : pen;
  const button = (name: keyof typeof SHAPES | "label" | "erase", text: string, own: Pen) => (
    <Button
      key={name}
      pressed={held === name}
      onClick={() => onPen(held === name ? undefined : own)}
    >
      {text} {t(`mark.${name}`)}
    </Button>
  );
  return (
    <div class="tool">
      <label class="field">
        <span>{t("notes.comment")}</span>
        <textarea
          rows={5}
          maxLength={16000}
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
      </label>
      <p class="aside">{t("notes.marks")}</p>
      <div class="buttons">
        {(Object.keys(SHAPES) as (keyof typeof SHAPES)[]).map((shape) =>
          button(shape, SHAPES[shape], { shape }),
        )}
        {button("label", "A", { shape: "label", text: "A" })}
        {button("erase", "", "erase")}
      </div>
      {typeof pen === "object" && pen.shape === "label" && (
        <Input
          label={t("notes.label")}
          value={pen.text}
          onChange={(text) => onPen({ shape: "label", text })}
        />
      )}
      <Input label={t("notes.title")} value={title} onChange={setTitle} />
    </div>
  );
}
