import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Form, Source, StudyView } from "../../api";
import type { Turn } from "../../board/geometry";
import { lookOf } from "../../board/look";
import { useCall } from "../../lib/calls";
import { call } from "../../lib/connection";
import { download, downloadAsPng, openText, upload } from "../../lib/files";
import { openPosition, placeRoute } from "../../lib/place";
import { linkTo } from "../../lib/route";
import { settings } from "../../lib/settings";
import { Button, FileButton, Select } from "../../parts/controls";
import { LinkField } from "../../parts/LinkField";
import { t, tOr } from "../../text";

type Props = { view: StudyView; source: Source; turn: Turn; onEdit: () => void };

export function Files({ view: { node, board }, source, turn, onEdit }: Props): JSX.Element {
  const formats = useCall("catalogue", null).reply?.formats ?? [];
  const [format, setFormat] = useState("sgf");
  const [text, setText] = useState("");
  const { position } = board;
  const file = (form: Form) => call("download", { source, node, form });
  const diagram = () =>
    file({
      kind: "diagram",
      turn,
      is_paper: lookOf(board) === "paper",
      has_numbers: settings.value.numbers,
    });
  return (
    <div class="tool">
      <div class="buttons">
        <Button onClick={() => openPosition({ ...position, start: "", moves: "" })}>
          {t("files.new")}
        </Button>
        <Button onClick={onEdit}>{t("editor")}</Button>
        <FileButton label={t("files.open")} onFiles={(files) => upload(files, true)} />
      </div>
      <label class="field">
        <span>{t("files.paste")}</span>
        <textarea rows={2} value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      {text.trim() && (
        <Button kind="primary" onClick={() => openText(text)}>
          {t("files.load")}
        </Button>
      )}
      <div class="inline">
        <Select
          label={t("files.format")}
          value={format}
          options={formats.map((name) => [name, tOr(`format.${name}`, name)])}
          onChange={setFormat}
        />
        <Button onClick={() => download(file({ kind: "record", format }))}>
          {t("files.export")}
        </Button>
      </div>
      <div class="buttons">
        <Button onClick={() => downloadAsPng(diagram())}>
          {t("files.diagram", { format: "PNG" })}
        </Button>
        <Button onClick={() => download(diagram())}>{t("files.diagram", { format: "SVG" })}</Button>
      </div>
      <LinkField
        label={t("files.link")}
        link={linkTo(placeRoute({ source: { from: "position", position }, turn }))}
      />
    </div>
  );
}
