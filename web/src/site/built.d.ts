// What `scripts/site` makes and `site.mjs` defines. The modules' sources are in crates/wasm.

declare module "module:library" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Storage {
    constructor(folder: string);
    take(): Promise<null>;
    leave(): void;
  }
  export class Shelf {
    constructor(memory: number);
    call(name: string, argument: string): string;
    errand(name: string, argument: string): string;
    has_work_due(): boolean;
    tick(): void;
    direct_moves(): void;
    end_move(number: number): void;
    close(): void;
    file(): Uint8Array;
    replace_with(file: Uint8Array): void;
  }
}

declare module "module:search" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function call(name: string, argument: string, memory: number): Promise<string>;
}

/** The folder of the networks, the puzzles and the proofs, beside that of the code. */
declare const DATA_FOLDER: string;
/** What is kept for use offline. */
declare const OFFLINE_FILES: { url: string; revision: string | null }[];
