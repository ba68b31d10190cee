// What serves the page in a test: narabe itself, or a plain web server with the static site.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const inTarget = (path: string) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));

export const NARABE = process.env.NARABE ?? inTarget("debug/narabe");
export const SITE = process.env.SITE ?? inTarget("site");

export class Server {
  folder = mkdtempSync(join(tmpdir(), "narabe-"));
  link = "";
  process: ChildProcess | undefined;

  protected command(): string[] {
    return ["serve", "--no-open", "--db", join(this.folder, "db")];
  }

  async start(...flags: string[]): Promise<void> {
    const port = this.link ? new URL(this.link).port : "0";
    const all = [...this.command(), "--port", port, ...flags];
    const child = spawn(NARABE, all, { stdio: ["ignore", "pipe", "ignore"] });
    this.process = child;
    this.link = String(await once(child.stdout, "data")).trim();
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async end(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

const PATH = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Under a path of its own, with no compression, and no header but the content's type. */
export class Site extends Server {
  root = SITE;
  /** Each file that it has sent, and its size. */
  sent: [string, number][] = [];
  private server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.slice(PATH.length);
    try {
      const file = readFileSync(join(this.root, name || "index.html"));
      this.sent.push([name, file.length]);
      const type = TYPES[extname(name || "index.html")] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type }).end(file);
    } catch {
      response.writeHead(404).end();
    }
  });

  async start(): Promise<void> {
    const port = this.link ? Number(new URL(this.link).port) : 0;
    await once(this.server.listen(port, "127.0.0.1"), "listening");
    this.link = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
  }

  async kill(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), "close");
    this.server.closeAllConnections();
    await closed;
  }
}
