// The readers and the referee give their particulars in English, and for the command line. Other
// languages get the place and the kind of the cause, and so does English where a flag or SQLite would be quoted.

import { type Key, language, t } from ".";

/** The first that matches counts. */
const KINDS: [RegExp, Key][] = [
  [/unless --rules names/, "cause.rules-guessed"],
  [/is left out|stones are missing|moves may be missing|that is missing/, "cause.left-out"],
  [/not a game record|not a RenLib|only results/, "cause.foreign"],
  [/holds no (game|file)|no game was found/, "cause.empty"],
  [/cut short|are announced|\] may be missing/, "cause.cut-short"],
  [/(larger|longer|more) than|too many|may have \d/, "cause.too-large"],
  [/newer narabe|the latest is/, "cause.newer"],
  [/this is a game of|narabe has no rules for/, "cause.other-game"],
  [/cannot hold this game|only reads this format/, "cause.cannot-write"],
  [/off the .*board|not a point of/, "cause.off-board"],
  [/not a point|not a move/, "cause.no-point"],
  [/point is taken/, "problem.taken"],
  [/game is (already )?over/, "problem.game-over"],
  [/double three is not allowed/, "problem.double-three"],
  [/double four is not allowed/, "problem.double-four"],
  [/not allowed|the player must|the stone (must|would)|out of turn|offered/, "problem.not-now"],
  [/stated result|tag Result differs/, "cause.result"],
  [/goes on/, "cause.goes-on"],
  [/is not understood/, "cause.not-understood"],
  [/unknown (rule|opening)|--opening must name/, "cause.unknown-rules"],
  [/does not suit|protocol starts from/, "cause.opening"],
  [/size is N|too small|fits on a|M and N must/, "cause.size"],
  [/mnk:|connect:|swap:/, "cause.formula"],
  [/both colours have/, "cause.two-winners"],
  [/not a narabe database/, "cause.no-library"],
  [/is damaged/, "cause.damaged"],
  [/^not valid/, "cause.bad-proof"],
  [/taken as|is ignored|contradicted|stands before/, "cause.odd"],
];

const PLACE = /\b(game|line|byte|move) (\d+)(?: \(([^)]{1,20})\))?(?=[,:])/g;

/** `file` is the name that the message starts with, if it does. */
export function explain(message: string, file = ""): string {
  if (language() === "en" && !/--[a-z]|`narabe |is damaged/.test(message)) return message;
  const rest = message.startsWith(file) ? message.slice(file.length) : message;
  // A file within an archive.
  const inner = rest.match(/^[^:]*?\.\w+(?=: )|^: [^:]*?\.\w{2,5}(?=: )/)?.[0] ?? "";
  const places = [...rest.matchAll(PLACE)].map(
    ([, kind, n = "", word]) => tPlace(kind, n) + (word ? ` (${word})` : ""),
  );
  const place = [file && file + inner, ...places].filter(Boolean).join(", ");
  const cause = t(KINDS.find(([pattern]) => pattern.test(rest))?.[1] ?? "cause.unreadable");
  return place ? `${place}: ${cause}` : cause;
}

function tPlace(kind: string | undefined, n: string): string {
  return t(`place.${kind as "game" | "line" | "byte" | "move"}`, { n });
}
