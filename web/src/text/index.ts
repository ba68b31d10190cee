import { settings } from "../lib/settings";
import { Store } from "../lib/store";
import { en } from "./en";

export type Key = keyof typeof en;
export type Values = Record<string, string | number>;

export const LANGUAGE_NAMES = {
  en: "English",
  es: "Español",
  ru: "Русский",
  vi: "Tiếng Việt",
  ja: "日本語",
  ko: "한국어",
  zh: "简体中文",
};

export type Language = keyof typeof LANGUAGE_NAMES;

export const texts = new Store<{ language: Language; all: Record<Key, string> }>({
  language: "en",
  all: en,
});

export function language(): Language {
  return texts.value.language;
}

function wanted(): Language {
  const asked = [settings.value.language, ...navigator.languages.map((name) => name.slice(0, 2))];
  return asked.find((name): name is Language => Object.hasOwn(LANGUAGE_NAMES, name)) ?? "en";
}

/** Fetches the user's language, and says whether it could. If not, the page stays as it is. */
export async function loadLanguage(): Promise<boolean> {
  const name = wanted();
  if (name === language()) return true;
  try {
    const address = new URL(`text/${name}.json`, import.meta.url);
    const all = name === "en" ? en : await (await fetch(address)).json();
    if (name === wanted()) texts.set({ language: name, all });
    return true;
  } catch {
    return false;
  }
}

/** A text in the user's language, with `{name}` replaced by its value. */
export function t(key: Key, values: Values = {}): string {
  return texts.value.all[key].replace(/\{(\w+)\}/g, (_, name: string, at: number) => {
    const value = values[name] ?? "";
    if (typeof value === "number") return value.toLocaleString(language());
    const startsWithSide = at === 0 && ["side", "winner", "loser"].includes(name);
    return startsWithSide ? value.charAt(0).toUpperCase() + value.slice(1) : value;
  });
}

/** For a key that is made from the app's words, which may have no text. */
export function tOr(key: string, otherwise: string, values: Values = {}): string {
  return Object.hasOwn(texts.value.all, key) ? t(key as Key, values) : otherwise;
}
