// Builds the pages into the crates that embed them. With --check, fails if what is there is stale.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle, sharedFiles } from "./bundle.mjs";

const MAX_GZIPPED_BYTES = 200_000;

const page = {
  ...(await sharedFiles()),
  "app.js": bundle("src/main.ts"),
  "host.js": bundle("src/host/main.tsx"),
};
const files = [
  ...Object.entries(page).map(([name, text]) => [`../crates/page/assets/${name}`, text]),
  ["../crates/arena/src/report/viewer.js", bundle("src/viewer.ts", { minify: false })],
];

for (const [path, text] of files) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text)
    throw new Error(`${path} is stale: run \`npm run build\` in web/`);
}

const gzipped = gzipSync(page["app.js"]).length + gzipSync(page["app.css"]).length;
console.log(`The app is ${gzipped} bytes gzipped.`);
if (gzipped > MAX_GZIPPED_BYTES) throw new Error(`The limit is ${MAX_GZIPPED_BYTES}.`);
