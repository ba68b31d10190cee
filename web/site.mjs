// Puts the static site together in a folder. `scripts/site` runs it, once the modules are built.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, sharedFiles } from "./bundle.mjs";

const MODULES = "../target/modules";
const folder = process.argv[2];

const inside = (folder) => readdirSync(folder).map((name) => join(folder, name));
const read = (paths) => Object.fromEntries(paths.map((it) => [basename(it), readFileSync(it)]));

function hash(...contents) {
  const hasher = createHash("sha256");
  for (const content of contents) hasher.update(content);
  return hasher.digest("hex").slice(0, 10);
}

/** In a folder that is named by their content, so that no cache can mix two versions. */
function versioned(kind, files) {
  const name = `${kind}-${hash(...Object.values(files))}`;
  return [name, Object.entries(files).map(([path, content]) => [`${name}/${path}`, content])];
}

const [dataFolder, data] = versioned(
  "data",
  read([
    ...inside("../crates/net/weights"),
    "../crates/study/puzzles.txt",
    ...inside("../crates/app/assets"),
  ]),
);

const code = { ...(await sharedFiles()), "app.js": bundle("src/site/main.ts") };
for (const name of ["library", "search"]) {
  code[`${name}.module`] = gzipSync(readFileSync(`${MODULES}/${name}_bg.wasm`), { level: 9 });
  code[`${name}.worker.js`] = bundle(`src/site/${name}.worker.ts`, {
    alias: { [`module:${name}`]: `./${MODULES}/${name}.js` },
    define: { DATA_FOLDER: JSON.stringify(dataFolder) },
  });
}
const [codeFolder, codeFiles] = versioned("code", code);

const top = read([...inside("site"), "../crates/page/assets/icon.svg"]);
top["index.html"] = `${top["index.html"]}`.replaceAll("CODE/", `${codeFolder}/`);

const kept = [
  ...Object.entries(top).map(([url, content]) => ({ url, revision: hash(content) })),
  ...[...codeFiles, ...data].map(([url]) => ({ url, revision: null })),
].filter(({ url }) => !url.endsWith(".proof"));
const define = { OFFLINE_FILES: JSON.stringify(kept), "process.env.NODE_ENV": '"production"' };
const offline = bundle("src/site/offline.worker.ts", { format: "iife", define });

// What names the others comes last, so a site that is being served stays whole.
const all = [...data, ...codeFiles, ...Object.entries(top), ["offline.js", offline]];
for (const [name, content] of all) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}
console.log(`${folder}: ${all.length} files`);
