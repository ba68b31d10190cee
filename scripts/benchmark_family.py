#!/usr/bin/env python3
"""Measures the figures of docs/benchmarks.md for the games beyond Gomocup's. Run nothing beside it.

Build first: cargo build --release --bins --examples
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from benchmark import NARABE, RELEASE, Brain, output_of
from benchmark_openings import CORES
from make_book import Point, names, shape

GAMES = ["pente", "ninuki", "connect6", "connect4", "caro", "omok", "standard+handicap"]
QUICK = "0/100ms"
# Not the default, which gives the openings that are used for tuning.
SEED = "2026"


def answer(*arguments: str) -> dict[str, Any]:
    return dict(json.loads(output_of(NARABE, *arguments, "--json").splitlines()[-1]))


@cache
def balanced(rules: str, count: int) -> str:
    terms = ["--rules", rules, "--count", str(count), "--nodes", "2000", "--seed", SEED]
    # Closer to even, an opening of Pente takes half a minute. Each is played with both colours.
    return output_of(NARABE, "openings", *terms, "--imbalance", "15")


def openings_for(games: list[str], options: argparse.Namespace) -> dict[str, str]:
    """By rules. They are all made first, so that no match shares the machine with that."""
    count = max(options.games, options.slow_games) // 2
    with ThreadPoolExecutor(CORES) as pool:
        return dict(zip(games, pool.map(balanced, games, [count] * len(games)), strict=True))


def match(title: str, engines: list[str], games: int, openings: str, *flags: str) -> list[str]:
    """Prints the first engine's result and each one's time for a turn; returns the games' SGF."""
    with TemporaryDirectory() as folder:
        saved, listed = Path(folder, "games"), Path(folder, "openings")
        listed.write_text(openings)
        result = answer(
            *("match", f"--engine=name=first {engines[0]}", f"--engine=name=second {engines[1]}"),
            *("--games", str(games), "--concurrency", str(CORES), "-o", str(saved), *flags),
            *(("--openings", str(listed)) if openings else ()),
        )
        records = saved.read_text().splitlines()
    share = (result["wins"] + result["draws"] / 2) / games
    forfeits = {engine["name"]: engine["forfeits"] for engine in result["engines"]}
    print(
        f"{title}: +{result['wins']} -{result['losses']} ={result['draws']}, {share:.1%},",
        f"Elo {result['elo']:+.0f} ± {result['elo_error']:.0f};",
        f"ms a turn {turn_times(records)}; forfeits {forfeits}",
    )
    return records


def turn_times(records: list[str]) -> dict[str, int]:
    times: defaultdict[str, list[int]] = defaultdict(list)
    for record in records:
        players, previous = dict(re.findall(r"P([BW])\[(\w+)\]", record)), ""
        for color, millis in re.findall(r";([BW])\[\w*\]C\[(\d+) ms", record):
            if color != previous:
                times[players[color]].append(int(millis))
            previous = color
    return {name: round(mean(millis)) for name, millis in sorted(times.items())}


def yardstick(options: argparse.Namespace) -> None:
    engines = [f"tc={QUICK} narabe", f"tc=0/30 protocol=narabe {RELEASE}/examples/two_turns"]
    for rules, openings in openings_for(options.rules or GAMES, options).items():
        match(f"{rules}, two turns ahead", engines, options.games, openings, "--rules", rules)


def scaling(options: argparse.Namespace) -> None:
    engines = ["tc=0/400ms narabe", f"tc={QUICK} narabe"]
    for rules, openings in openings_for(options.rules or GAMES, options).items():
        flags = ("--rules", rules, "--max-moves", "150")
        match(f"{rules}, four times the time", engines, options.slow_games, openings, *flags)


def peers(options: argparse.Namespace) -> None:
    commands = {"connect6": options.connect6, "pente": options.pente}
    games = [rules for rules in options.rules or GAMES if commands.get(rules)]
    for rules, openings in openings_for(games, options).items():
        engines = [f"tc={QUICK} narabe", f"tc=0/600 {commands[rules]}"]
        match(f"{rules}, the peer", engines, options.games, openings, "--rules", rules)


def swap2_proposals(count: int) -> list[list[Point]]:
    """At standard and 1 s a move."""
    brain, proposals = Brain(), []
    brain.ask("START 15", "INFO rule 1", "INFO timeout_turn 1000")
    for _ in range(count):
        pairs = re.findall(r"(\d+),(\d+)", brain.ask("SWAP2BOARD", "DONE")[0])
        proposals.append([(int(x), int(y)) for x, y in pairs])
    brain.end()
    return proposals


def swap2(options: argparse.Namespace) -> None:
    proposals = swap2_proposals(100)
    print(f"Swap2: {len(set(map(shape, proposals)))} of 100 proposals differ, up to symmetry")

    openings = "\n".join(map(names, proposals))
    records = match("Rapfi against itself", [options.rapfi] * 2, 200, openings, "--tc", "2/0.2")
    results = Counter(re.findall(r"RE\[(.)", "".join(records)))
    print(f"Black scores {(results['B'] + results['0'] / 2) / len(records):.1%}: {dict(results)}")
    flags = ("--opening", "swap2", "--tc", "2/0.2")
    match("Swap2 against Rapfi", ["narabe", options.rapfi], options.games, "", *flags)


def small(options: argparse.Namespace) -> None:
    """The opponent is the engine itself, but for a random move in three."""
    chance = random.Random(1)
    for rules in ["mnk:3,3,3", "mnk:4,4,4", "mnk:5,5,4", "mnk:4,3,3", "mnk:6,5,4"]:
        width, height, _ = map(int, rules[4:].split(","))
        points = [f"{chr(ord('a') + x)}{y + 1}" for x in range(width) for y in range(height)]
        results, slowest = Counter[str](), 0.0
        for side in [0, 1] * (options.games // 10):
            moves: list[str] = []
            while (found := answer("analyze", *moves, "--rules", rules, "--time", "10s"))["best"]:
                slowest = max(slowest, found["seconds"])
                strays = len(moves) % 2 != side and chance.random() < 1 / 3
                empty = [point for point in points if point not in moves]
                moves.append(chance.choice(empty) if strays else found["best"])
            results[f"as {['Black', 'White'][side]}, {found['status']}"] += 1
        print(f"{rules}: {dict(sorted(results.items()))}; slowest move {slowest:.2f} s")

    boards = [(m, n) for m in range(3, 27) for n in range(1, 27) if m * n <= 30]
    games = [f"mnk:{m},{n},{k}" for m, n in boards for k in range(3, min(max(m, n), 7) + 1)]
    games += [f"{name}+gravity" for name in games]
    times = {name: answer("analyze", "--rules", name, "--time", "10s")["seconds"] for name in games}
    unfinished = [name for name, time in times.items() if time >= 10]
    print(f"{len(games)} empty boards; not searched to the end in 10 s: {unfinished}")


def main() -> None:
    parts: dict[str, Callable[[argparse.Namespace], None]]
    parts = {part.__name__: part for part in (yardstick, scaling, small, peers, swap2)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rapfi", help="Rapfi, as for `narabe match --engine`")
    parser.add_argument("--connect6", help="Cloudict, with dir= for its patterns")
    parser.add_argument("--pente", help="a Pente engine that speaks GAME and POSITION")
    parser.add_argument("--games", type=int, default=100, help="games in each match")
    parser.add_argument("--slow-games", type=int, default=40, help="games in those of `scaling`")
    parser.add_argument("--rules", choices=GAMES, action="append", help="play just this game")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    options = parser.parse_args()
    for name in options.only or parts:
        if name == "swap2" and not options.rapfi:
            print("Swap2 is left out: it needs --rapfi")
            continue
        try:
            parts[name](options)
        except subprocess.CalledProcessError as failure:
            raise SystemExit(failure.stderr) from None


if __name__ == "__main__":
    main()
