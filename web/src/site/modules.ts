// The two WebAssembly modules, each compiled once for all its Workers.

import type { Start } from "./protocol";

/** Only Chromium tells its device's memory. Phones that do not tell end a tab at about 1 GiB. */
function memory(): number {
  const gibibytes = (navigator as { deviceMemory?: number }).deviceMemory;
  return gibibytes ? Math.max(128, Math.min(1024, 128 * gibibytes)) : 256;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** They are gzipped, since a plain web server would send them as they are. */
async function compile(name: string): Promise<WebAssembly.Module> {
  const { body } = await fetch(new URL(`${name}.module`, import.meta.url));
  const headers = { "Content-Type": "application/wasm" };
  const bytes = body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

export async function moduleStart(name: "library" | "search"): Promise<Start> {
  const module = compiled.get(name) ?? compile(name);
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return { module: await module, memory: memory() };
}

export function newWorker(name: "library" | "search"): Worker {
  return new Worker(new URL(`${name}.worker.js`, import.meta.url), { type: "module" });
}
