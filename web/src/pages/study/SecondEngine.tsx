// Another program's analysis, beside narabe's. The page knows only the names of those that the user has set up.

import type { JSX } from "preact";
import type { Board } from "../../api";
import { useCall } from "../../lib/calls";
import { reasons } from "../../lib/notices";
import { changeSettings, settings } from "../../lib/settings";
import { Select } from "../../parts/controls";
import { Line, type LineEvents } from "../../parts/Line";
import { t } from "../../text";
import { rateText } from "./engine";

export function SecondEngine({
  board,
  ...events
}: LineEvents & { board: Board }): JSX.Element | null {
  const engines = useCall("catalogue", null).reply?.engines ?? [];
  const engine = engines.find((name) => name === settings.value.secondEngine);
  const { position } = board;
  const { update, refusal } = useCall(
    "consult",
    engine && board.due.kind !== "nothing" ? { engine, position } : undefined,
    0,
    () => {},
  );
  if (engines.length === 0) return null;
  return (
    <div class="second-engine">
      <Select
        label={t("engine.second")}
        value={engine ?? ""}
        options={["", ...engines].map((name) => [name, name || t("engine.second.none")])}
        onChange={(secondEngine) => changeSettings({ secondEngine })}
      />
      {refusal ? (
        <p class="problem" role="alert">
          {reasons(refusal).join(" ")}
        </p>
      ) : (
        engine && (
          <div class="opinion">
            <b class={`rate ${board.to_move}`}>
              {update?.rate ? rateText(update.rate) + (update.rate.mate === null ? "%" : "") : "…"}
            </b>
            <Line moves={update?.moves ?? []} {...events} />
          </div>
        )
      )}
    </div>
  );
}
