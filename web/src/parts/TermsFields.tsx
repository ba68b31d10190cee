import type { JSX } from "preact";
import type { Terms } from "../api";
import { useCall } from "../lib/calls";
import { t, tOr } from "../text";
import { Input, Select, Switch } from "./controls";
import { SizeFields } from "./SizeFields";

const FORMULA = "formula";

/** The rule set, the board and the opening protocol. The catalogue says what there is, and what suits. */
export function TermsFields({
  terms,
  onChange,
  hasOpening = true,
}: {
  terms: Terms;
  onChange: (terms: Terms) => void;
  hasOpening?: boolean;
}): JSX.Element {
  const presets = useCall("catalogue", null).reply?.presets ?? [];
  const [name = "", ...modifiers] = terms.rules.split("+");
  const preset = presets.find((known) => known.name === name);
  const openings = (preset ?? presets[0])?.openings ?? [];
  const isCustomSwap = terms.opening.startsWith("swap:");
  const chooseRules = (rules: string) => {
    const suits = presets.find((known) => known.name === rules)?.openings.includes(terms.opening);
    onChange({
      rules: rules === FORMULA ? "mnk:7,7,4" : rules,
      size: "",
      opening: suits ? terms.opening : "none",
    });
  };
  const modify = (modifier: string, isOn: boolean) => {
    const others = modifiers.map((word) => `+${word}`).filter((word) => word !== modifier);
    onChange({ ...terms, rules: [name, ...others, isOn ? modifier : ""].join("") });
  };
  return (
    <>
      <div class="fields">
        <Select
          label={t("terms.rules")}
          value={preset?.name ?? FORMULA}
          options={[
            ...presets.map(({ name }): [string, string] => [name, tOr(`rules.${name}`, name)]),
            [FORMULA, t("rules.formula")],
          ]}
          onChange={chooseRules}
        />
        {preset || presets.length === 0 ? (
          <SizeFields
            key={name}
            size={terms.size}
            own={preset?.size ?? "15x15"}
            onChange={(size) => onChange({ ...terms, size })}
          />
        ) : (
          <Input
            label={t("terms.formula")}
            value={terms.rules}
            onChange={(rules) => onChange({ ...terms, rules, size: "" })}
          />
        )}
        {hasOpening && (
          <Select
            label={t("terms.opening")}
            value={isCustomSwap ? FORMULA : terms.opening}
            options={[
              ...openings.map((name): [string, string] => [name, tOr(`opening.${name}`, name)]),
              [FORMULA, t("opening.formula")],
            ]}
            onChange={(opening) =>
              onChange({ ...terms, opening: opening === FORMULA ? "swap:3,2,2" : opening })
            }
          />
        )}
        {hasOpening && isCustomSwap && (
          <Input
            label={t("terms.swap")}
            value={terms.opening.slice(5)}
            onChange={(counts) => onChange({ ...terms, opening: `swap:${counts}` })}
          />
        )}
      </div>
      <p class="aside">{tOr(`summary.${preset?.name ?? FORMULA}`, "")}</p>
      {preset && preset.modifiers.length > 0 && (
        <details open={modifiers.length > 0}>
          <summary>{t("terms.more")}</summary>
          {preset.modifiers.map((modifier) => (
            <Switch
              key={modifier}
              label={tOr(`modifier.${modifier.slice(1)}`, modifier)}
              isOn={modifiers.includes(modifier.slice(1))}
              onChange={(isOn) => modify(modifier, isOn)}
            />
          ))}
        </details>
      )}
    </>
  );
}
