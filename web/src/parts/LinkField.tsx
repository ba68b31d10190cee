import type { JSX } from "preact";
import { canCopy, copy } from "../lib/files";
import { t } from "../text";
import { Button } from "./controls";

export function LinkField({ label, link }: { label: string; link: string }): JSX.Element {
  return (
    <div class="inline">
      <label class="field">
        <span>{label}</span>
        <input
          type="text"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      {canCopy && <Button onClick={() => copy(link)}>{t("files.copy")}</Button>}
    </div>
  );
}
