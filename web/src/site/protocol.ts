// What the page and its Workers send each other. Arguments and answers are JSON texts, as the modules
// take and give them.

export type Start = {
  module: WebAssembly.Module;
  /** What the tab may use, in MiB. */
  memory: number;
};

/** Whether changes are kept, and if not, why. */
export type Keeping = "kept" | "refused" | "full";

export type ToLibrary =
  | { start: Start }
  | { id: number; call: string; with: string }
  | { id: number; errand: string; with: string }
  | { id: number; wantsFile: true }
  | { id: number; file: Uint8Array }
  | { movedFor: number }
  | { isHidden: boolean };

export type FromLibrary =
  | { id: number; answer: string }
  | { id: number; update: string }
  | { id: number; file: Uint8Array }
  | { event: string }
  | { startMove: number; call: string; with: string }
  | { stopMove: number }
  | { keeping: Keeping }
  | { isReplaced: true }
  | { hasCrashed: true };

export type ToSearch =
  | { start: Start }
  /** The call is wanted for as long as the address `token` can be read. */
  | { call: string; with: string; token: string }
  | { errand: number; answer: string };

export type FromSearch =
  | { answer: string; hasCrashed?: true }
  | { update: string }
  | { errand: number; name: string; with: string };

export function refusal(code: "failed" | "not-loaded" | "crashed", message = ""): string {
  return JSON.stringify({ problem: { code, message } });
}
