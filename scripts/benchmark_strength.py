#!/usr/bin/env python3
"""Measures the figures under Strength in docs/benchmarks.md. Run nothing else beside it.

Build first: cargo build --release --bins. Run it again to go on after a kill.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean, median

from benchmark import NARABE, PBRAIN, output_of
from benchmark_family import SEED, answer, swap2_proposals
from benchmark_openings import CORES, even, gomocup, win_rates
from make_book import names

# The greatest score that an engine reports is below this, unless the result is proved.
PROVED = 10_000
# In 256ths of a logit: a win rate of 31%, and one of 12%.
WORSE, LOST = -200, -500


@dataclass(frozen=True)
class Match:
    peer: str
    rules: str
    games: int
    size: int = 15
    clock: str = "6/1"
    threads: int = 1
    # The peer has so many times our clock.
    odds: float = 1
    peer_threads: int | None = None
    # Who plays the peer.
    player: str = "engine"
    has_gomocup_openings: bool = False

    def board(self) -> list[str]:
        return ["--rules", self.rules, "--size", str(self.size)]

    def peer_terms(self) -> str:
        clock = "/".join(f"{float(seconds) * self.odds:g}" for seconds in self.clock.split("/"))
        return f"tc={clock} threads={self.peer_threads or self.threads}"


FIVES = ["freestyle", "standard", "renju"]
FAMILY = {"caro": 15, "omok": 19, "pente": 19, "connect6": 19}
MATCHES = {
    **{f"release-{rules}": Match("old", rules, 400) for rules in FIVES},
    **{
        f"release-gomocup-{rules}": Match("old", rules, 400, has_gomocup_openings=True)
        for rules in ["standard", "renju"]
    },
    "release-freestyle-20": Match("old", "freestyle", 400, size=20),
    "release-slow": Match("old", "standard", 200, clock="30/5"),
    **{f"release-{rules}": Match("old", rules, 100, size) for rules, size in FAMILY.items()},
    **{rules: Match("rapfi", rules, 400) for rules in FIVES},
    "freestyle-20": Match("rapfi", "freestyle", 400, size=20),
    "slow": Match("rapfi", "freestyle", 200, clock="30/5"),
    "time-odds": Match("rapfi", "standard", 100, clock="3/0.5", odds=10),
    "threads": Match("rapfi", "freestyle", 200, threads=2),
    "thread-odds": Match("engine", "standard", 400, threads=2, odds=2, peer_threads=1),
    **{
        f"doubling-{player}-{seconds}": Match(
            player, "standard", 200, clock=f"{seconds}/{seconds / 6:g}", odds=0.5, player=player
        )
        for player in ["engine", "rapfi"]
        for seconds in [6, 12, 24]
    },
    "bootstrap": Match("bootstrap", "standard", 200, clock="2/1"),
    "embryo-standard": Match("embryo_standard", "standard", 200),
    "embryo-renju": Match("embryo_renju", "renju", 200),
    "embryo-caro": Match("embryo_caro", "caro", 200),
}


@dataclass(frozen=True)
class Played:
    match: Match
    moves: list[str]
    # 0 for Black and 1 for White.
    winner: int | None
    ours: int
    # By the number of stones before one of our moves: our score, and our milliseconds.
    own_thoughts: dict[int, tuple[int, int]]


def openings_of(match: Match, options: argparse.Namespace) -> list[str]:
    pairs = (options.games or match.games) // 2
    if match.has_gomocup_openings:
        return gomocup(options.gomocup, match.rules, match.size)[:pairs]
    return even(options.folder, options.release, match.rules, match.size, pairs, options.seed)


def play(name: str, options: argparse.Namespace) -> None:
    match = MATCHES[name]
    for needed in [match.peer, *["gomocup"] * match.has_gomocup_openings]:
        if not getattr(options, needed):
            print(f"{name} is left out: it needs --{needed.replace('_', '-')}")
            return
    lines = openings_of(match, options)
    games = 2 * len(lines)
    saved, openings = options.folder / f"{name}.sgf", options.folder / f"{name}.openings"
    openings.write_text("\n".join(lines))
    result = answer(
        *("match", f"--engine=name=player {getattr(options, match.player)}"),
        f"--engine=name=peer {match.peer_terms()} {getattr(options, match.peer)}",
        *(*match.board(), "--games", str(games), "--openings", str(openings)),
        *("--tc", match.clock, "--threads", str(match.threads)),
        # A peer's forfeit says nothing of strength. Our own use of the clock is printed below.
        *("--margin", "3s", "--concurrency", str(CORES // match.threads), "-o", str(saved)),
        *(["--resume"] if saved.exists() else []),
    )
    times = [[ms for _, ms in game.own_thoughts.values()] for game in read(name, options.folder)]
    share = (result["wins"] + result["draws"] / 2) / games
    elo = f"{result['elo']:+.0f} ± {result['elo_error']:.0f}" if result["elo_error"] else "no Elo"
    print(
        f"{name}: {result['wins']}, {result['losses']}, {result['draws']} | {share:.1%} |",
        f"{elo} | forfeits",
        {engine["name"]: engine["forfeits"] for engine in result["engines"]},
        f"| our longest move {max(max(game, default=0) for game in times)} ms,",
        f"and game {max(map(sum, times))} ms",
        flush=True,
    )


def read(name: str, folder: Path) -> Iterator[Played]:
    match, saved = MATCHES[name], folder / f"{name}.sgf"
    for record in saved.read_text().splitlines() if saved.exists() else []:
        moves, thoughts, ours = [], {}, int("PW[player]" in record)
        for at, (color, point, note) in enumerate(
            re.findall(r";([BW])\[(\w*)\]C\[([^]]*)", record)
        ):
            moves.append(f"{point[0]}{match.size + ord('a') - ord(point[1])}" if point else "pass")
            thought = re.match(r"(\d+) ms(?:, eval ([-+]?)(M?)(\d+))?", note)
            if thought and color == "BW"[ours]:
                millis, sign, mate, score = thought.groups("0")
                thoughts[at] = int(f"{sign}{PROVED if mate == 'M' else score}"), int(millis)
        winner = 0 if "RE[B+" in record else 1 if "RE[W+" in record else None
        yield Played(match, moves, winner, ours, thoughts)


def decided_games(folder: Path) -> list[Played]:
    """Our own, at the rules that the solver is made for."""
    parts = [name for name, it in MATCHES.items() if it.player == "engine" and it.rules in FIVES]
    return [game for name in parts for game in read(name, folder) if game.winner is not None]


def check_first_win(game: Played) -> tuple[str, int, float] | None:
    """For the first win that `analyze` announces: the solver's result, its length, the seconds."""
    proved = [at for at, (score, _) in game.own_thoughts.items() if abs(score) == PROVED]
    if not proved or game.winner is None:
        return None
    # A whole second may see it a turn sooner than the game did.
    for at in range(proved[0] - 2 + (proved[0] - game.winner) % 2, len(game.moves), 2):
        position = (" ".join(game.moves[:at]), *game.match.board())
        mate = answer("analyze", *position, "--time", "1s")["mate"] or 0
        if mate > 0:
            found = answer("solve", *position, "--time", "1m", "--threads", "1")
            is_late = found["result"] == "win" and found["seconds"] > 60
            if found["result"] != "win" or is_late:
                print(f"win in {mate}, but {found['result']}:", *position, flush=True)
            return "late" if is_late else found["result"], mate, found["seconds"]
    return None


def wins(options: argparse.Namespace) -> None:
    """One position from each game, so that none is a step towards another."""
    games, log = decided_games(options.folder), options.folder / "wins.jsonl"
    random.Random(1).shuffle(games)
    known = dict(map(json.loads, log.read_text().splitlines())) if log.exists() else {}
    with ThreadPoolExecutor(CORES) as pool, log.open("a", buffering=1) as lines:

        def check(game: Played) -> None:
            key = f"{game.match.rules} {game.match.size} {''.join(game.moves)}"
            if key not in known and sum(map(bool, list(known.values()))) < options.wins:
                known[key] = check_first_win(game)
                lines.write(json.dumps([key, known[key]]) + "\n")

        list(pool.map(check, games))
    if not (checked := [found for found in known.values() if found][: options.wins]):
        raise SystemExit(f"{options.folder} holds no won game: play the matches first")
    results, lengths, seconds = zip(*checked, strict=True)
    print(
        f"{len(checked)} wins, in a median of {median(lengths):.0f} stones and at most",
        f"{max(lengths)}: {dict(Counter(results))}; median {median(seconds):.2f} s",
    )


def cause_of_loss(game: Played) -> str:
    own = list(game.own_thoughts.values())
    scores = [score for score, _ in own]
    last_fair = max((at for at, score in enumerate(scores) if score > WORSE), default=None)
    if last_fair is None or last_fair < 3:
        return "worse within three moves of the opening"
    spent = sum(millis for _, millis in own[:last_fair])
    if spent > 800 * float(game.match.clock.split("/")[0]):
        return "fair until under a fifth of the clock was left"
    is_sudden = min(scores[last_fair : last_fair + 3]) < LOST
    return "from fair to lost within two moves" if is_sudden else "slowly outplayed"


def losses(options: argparse.Namespace) -> None:
    lost = [game for game in decided_games(options.folder) if game.winner != game.ours]
    for cause, count in Counter(map(cause_of_loss, lost)).most_common():
        print(f"{count} of {len(lost)} losses: {cause}")


def evenness(_: argparse.Namespace) -> None:
    """With the default seed, which tuning must not use. No search that chose them is as long."""
    lines = output_of(NARABE, "openings", "--stones", "3", "--count", "20").splitlines()
    judge_evenness("openings", lines)


def swap2_evenness(_: argparse.Namespace) -> None:
    judge_evenness("Swap2 proposals", list(map(names, swap2_proposals(20))))


def judge_evenness(title: str, lines: list[str]) -> None:
    distances = [abs(rate - 0.5) for rate in win_rates(NARABE, lines, 5_000_000)]
    print(
        f"{sum(it <= 0.1 for it in distances)} of {len(lines)} {title} stay within 40-60%;",
        f"mean distance from 50% {mean(distances):.1%}, greatest {max(distances):.1%}",
    )


def clock(text: str) -> str:
    """Plain seconds only, since odds multiply them."""
    if not re.fullmatch(r"\d+(\.\d+)?/\d+(\.\d+)?", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not seconds a game/a move, such as 3/0.5")
    return text


def main() -> None:
    studies = {
        part.__name__.replace("_", "-"): part for part in (wins, losses, evenness, swap2_evenness)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the games are kept; one for each version")
    parser.add_argument(
        "--release", type=Path, required=True, help="the folder of release 0.1's two programs"
    )
    parser.add_argument("--gomocup", type=Path, help="the folder of Gomocup's openings")
    parser.add_argument("--rapfi", help="Rapfi, as for `narabe match --engine`")
    for rules in ["standard", "renju", "caro"]:
        parser.add_argument(f"--embryo-{rules}", help=f"Embryo for {rules}")
    parser.add_argument("--engine", default=PBRAIN, help="the narabe that plays")
    parser.add_argument("--games", type=int, help="games in each match, in place of its own number")
    parser.add_argument("--clock", type=clock, help="ours in seconds, such as 3/0.5; any odds stay")
    parser.add_argument("--seed", type=int, default=SEED, help="of the openings; tune with another")
    parser.add_argument("--wins", type=int, default=1000, help="announced wins to prove")
    parser.add_argument("--only", choices=[*MATCHES, *studies], action="append", help="one part")
    options = parser.parse_args()
    options.old = shlex.quote(str(options.release / "pbrain-narabe"))
    options.bootstrap = f"{options.engine} --weights bootstrap"
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.clock:
        MATCHES.update({name: replace(it, clock=options.clock) for name, it in MATCHES.items()})
    try:
        for name in options.only or [*MATCHES, *studies]:
            if name in MATCHES:
                play(name, options)
            else:
                studies[name](options)
    except subprocess.CalledProcessError as failure:
        raise SystemExit(failure.stderr) from None


if __name__ == "__main__":
    main()
