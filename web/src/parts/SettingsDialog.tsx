import type { JSX } from "preact";
import { useCall } from "../lib/calls";
import { carrier } from "../lib/connection";
import { changeSettings, type Settings, settings } from "../lib/settings";
import { LANGUAGE_NAMES, t } from "../text";
import { Select, Switch } from "./controls";
import { Dialog } from "./dialogs";

const LEAST_MEMORY = 64;

function EngineFields(): JSX.Element | null {
  const most = useCall("catalogue", null).reply?.capacity;
  if (!most) return null;
  const { threads, memory } = settings.value;
  const counts = Array.from({ length: most.threads }, (_, index) => index + 1);
  const sizes = [LEAST_MEMORY];
  for (let size = 2 * LEAST_MEMORY; size <= most.memory; size *= 2) sizes.push(size);
  return (
    <div class="fields wide">
      {most.threads > 1 && (
        <Select<number>
          label={t("settings.threads")}
          value={Math.min(threads, most.threads)}
          options={[
            [0, t("settings.threads.auto")],
            ...counts.map((count): [number, string] => [count, `${count}`]),
          ]}
          onChange={(threads) => changeSettings({ threads })}
        />
      )}
      <Select<number>
        label={t("settings.memory")}
        value={Math.min(memory || most.usual_memory, Math.max(...sizes))}
        options={sizes.map((size) => [size, size < 1024 ? `${size} MiB` : `${size / 1024} GiB`])}
        onChange={(memory) => changeSettings({ memory })}
      />
    </div>
  );
}

export function SettingsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { language, theme, style, numbers, sound } = settings.value;
  const languages = Object.entries(LANGUAGE_NAMES) as [Settings["language"], string][];
  return (
    <Dialog title={t("settings")} onClose={onClose}>
      <div class="fields wide">
        <Select
          label={t("settings.language")}
          value={language}
          options={[["auto", t("settings.auto")], ...languages]}
          onChange={(language) => changeSettings({ language })}
        />
        <Select<Settings["theme"]>
          label={t("settings.theme")}
          value={theme}
          options={[
            ["auto", t("settings.auto")],
            ["light", t("settings.light")],
            ["dark", t("settings.dark")],
          ]}
          onChange={(theme) => changeSettings({ theme })}
        />
        <Select<Settings["style"]>
          label={t("settings.style")}
          value={style}
          options={[
            ["wood", t("settings.wood")],
            ["paper", t("settings.paper")],
          ]}
          onChange={(style) => changeSettings({ style })}
        />
      </div>
      <Switch
        label={t("settings.numbers")}
        isOn={numbers}
        onChange={(numbers) => changeSettings({ numbers })}
      />
      <Switch
        label={t("settings.sound")}
        isOn={sound}
        onChange={(sound) => changeSettings({ sound })}
      />
      {carrier.kind !== "host" && (
        <>
          <h3>{t("settings.analysis")}</h3>
          <EngineFields />
        </>
      )}
      <h3>{t("settings.keys")}</h3>
      <p class="aside">{t("settings.keys.board")}</p>
      <p class="aside">{t("settings.keys.study")}</p>
    </Dialog>
  );
}
