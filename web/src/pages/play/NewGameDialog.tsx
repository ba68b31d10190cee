import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useCall } from "../../lib/calls";
import { call, carrier, isRefusal } from "../../lib/connection";
import { reasons } from "../../lib/notices";
import { changeSettings, type Settings, settings } from "../../lib/settings";
import { ClockField } from "../../parts/ClockField";
import { Button, Input, Segments, Select, Switch } from "../../parts/controls";
import { Dialog } from "../../parts/dialogs";
import { TermsFields } from "../../parts/TermsFields";
import { t } from "../../text";

const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8] as const;
const MOST_NAME_LETTERS = 60;

export type Choices = Pick<Settings, "game" | "names">;

export function NewGameDialog({
  onStart,
  onClose,
}: {
  onStart: (choices: Choices) => Promise<void>;
  onClose: () => void;
}): JSX.Element {
  const [game, setGame] = useState(settings.value.game);
  const [names, setNames] = useState(settings.value.names);
  const engines = useCall("catalogue", null).reply?.engines ?? [];
  const engine = engines.find((name) => name === game.engine);
  const [problem, setProblem] = useState("");
  const change = (part: Partial<Choices["game"]>) => {
    setGame({ ...game, ...part });
    setProblem("");
  };
  const fail = (cause: unknown) => setProblem(reasons(cause).join(" ") || t("offline"));
  const start = () =>
    onStart({ game: { ...game, engine }, names }).then(() => changeSettings({ game, names }), fail);
  const invite = () =>
    call("invite", null).then(
      ({ link }) => {
        const clock = game.clock ? `${game.clock.seconds}+${game.clock.increment}` : "";
        location.assign(`${link}#/new?${new URLSearchParams({ ...game.terms, clock })}`);
      },
      (cause) => (isRefusal(cause, "missing") ? setProblem(t("play.noNetwork")) : fail(cause)),
    );
  return (
    <Dialog title={t("play.new")} onClose={onClose}>
      <Segments
        label={t("play.opponent")}
        value={game.level === null ? "friend" : "engine"}
        options={[
          ["engine", t("play.engine")],
          ["friend", t("play.friend")],
        ]}
        onChange={(opponent) =>
          change(opponent === "friend" ? { level: null } : { level: game.level ?? 3 })
        }
      />
      <TermsFields terms={game.terms} onChange={(terms) => change({ terms })} />
      <div class="fields">
        {game.level === null ? (
          (["first", "second"] as const).map((which, seat) => (
            <Input
              key={which}
              label={t(`play.${which}Name`)}
              value={names[seat] ?? ""}
              placeholder={t(`play.${which}`)}
              maxLength={MOST_NAME_LETTERS}
              onChange={(name) => setNames(seat === 0 ? [name, names[1]] : [names[0], name])}
            />
          ))
        ) : (
          <>
            {engines.length > 0 && (
              <Select
                label={t("engine")}
                value={engine ?? ""}
                options={["", ...engines].map((name) => [name, name || "narabe"])}
                onChange={(name) => change({ engine: name || undefined })}
              />
            )}
            {!engine && (
              <Select<number>
                label={t("play.level")}
                value={game.level}
                options={LEVELS.map((level) => [level, `${level} · ${t(`level.${level}`)}`])}
                onChange={(level) => change({ level })}
              />
            )}
            <Select
              label={t("play.begins")}
              value={game.engine_begins ? "engine" : "you"}
              options={[
                ["you", t("play.you")],
                ["engine", engine ?? "narabe"],
              ]}
              onChange={(who) => change({ engine_begins: who === "engine" })}
            />
          </>
        )}
        <ClockField clock={game.clock} onChange={(clock) => change({ clock })} />
      </div>
      {game.level !== null && (
        <Switch
          label={t("play.usesBook")}
          isOn={game.uses_book ?? false}
          onChange={(uses_book) => change({ uses_book })}
        />
      )}
      <footer>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="buttons">
          <Button kind="primary wide" onClick={start}>
            {t("play.start")}
          </Button>
          {game.level === null && carrier.kind === "server" && (
            <Button kind="wide" onClick={invite}>
              {t("play.invite")}
            </Button>
          )}
        </div>
      </footer>
    </Dialog>
  );
}
