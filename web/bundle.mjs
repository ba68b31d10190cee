// What the server's pages and the static site are both built with.

import { buildSync } from "esbuild";

const LANGUAGES = ["es", "ja", "ko", "ru", "vi", "zh"];

export function bundle(entry, options = {}) {
  const shared = { bundle: true, write: false, format: "esm", charset: "utf8", target: "es2022" };
  return buildSync({ ...shared, minify: true, entryPoints: [entry], ...options }).outputFiles[0]
    .text;
}

async function textsOf(language) {
  const code = encodeURIComponent(bundle(`src/text/${language}.ts`));
  return (await import(`data:text/javascript,${code}`))[language];
}

/** The style sheet, and each language's file. Fails on a text that has other values than the English. */
export async function sharedFiles() {
  const files = { "app.css": bundle("src/styles/index.css") };
  const english = await textsOf("en");
  const values = (text) => [...new Set(text.match(/\{\w+\}/g))].sort().join();
  for (const language of LANGUAGES) {
    const texts = await textsOf(language);
    const wrong = Object.keys(english).find((key) => values(english[key]) !== values(texts[key]));
    if (wrong) throw new Error(`src/text/${language}.ts: "${wrong}" has other values than en.ts`);
    files[`text/${language}.json`] = JSON.stringify(texts);
  }
  return files;
}
