#!/usr/bin/env python3
"""Measures the solver's figures in docs/benchmarks.md. Run nothing beside it.

Build first: cargo build --release
"""

import argparse
import csv
import json
import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmark import EXAMPLE_GAME, NARABE, output_of

BOARDS = ["3,3,3", "4,3,3", "4,4,4", "5,4,4", "5,5,4", "6,5,4", "6,6,4", "6,6,5", "7,7,5"]
PROOFS = Path(__file__).parent.parent / "proofs"
PROOF_TIME = "5m"
SECONDS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}


def solve(positions: list[str], *flags: str) -> list[dict[str, Any]]:
    command = [NARABE, "solve", "-", "--json", *flags]
    lines = "".join(f"{position}\n" for position in positions)
    output = subprocess.run(command, input=lines, check=True, capture_output=True, text=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def values(_: argparse.Namespace) -> None:
    trials = [("standard", EXAMPLE_GAME), *((f"mnk:{board}", "") for board in BOARDS)]
    for rules, position in [*trials, ("connect4", "")]:
        [answer] = solve([position], "--rules", rules, "--time", "10m")
        print(f"{rules}: {answer['result']} in {answer['seconds']:.3f} s")


def proofs(options: argparse.Namespace) -> None:
    """Gomoku from the empty board, by turns with release 0.1; then its proof is checked."""
    programs = {"narabe": NARABE, "0.1": str(options.release / "narabe")}

    def timed(name: str, *command: str) -> None:
        answer = json.loads(output_of(programs[name], *command, "--threads", "2", "--json"))
        print(f"{name}, {' '.join(command)}: {answer['result']} in {answer['seconds']:.1f} s")

    for rules in ["freestyle", "standard"]:
        for name in ["narabe", "0.1", "narabe"]:
            timed(name, "solve", "--rules", rules, "--time", PROOF_TIME)
        for name in programs:
            timed(name, "verify", str(PROOFS / f"{rules}-15.proof"))


def winners_turns(options: argparse.Namespace) -> list[list[str]]:
    """For each of our own renju games, the positions in which its winner was to move."""
    with TemporaryDirectory() as folder:
        openings, saved = Path(folder, "openings"), Path(folder, "games")
        terms = ("--rules", "renju", "--nodes", "5000")
        counts = ("--count", str(options.games), "--seed", options.seed)
        openings.write_text(output_of(NARABE, "openings", *terms, *counts))
        output_of(
            *(NARABE, "match", "--engine=narabe", "--engine=narabe", *terms, "--concurrency", "2"),
            *("--games", str(2 * options.games), "--openings", str(openings), "-o", str(saved)),
        )
        records = saved.read_text().splitlines()
    games = set()
    for record in filter(lambda record: "XE[five]" in record, records):
        points = re.findall(r";[BW]\[([a-o])([a-o])\]", record)
        games.add(tuple(f"{x}{15 - (ord(y) - ord('a'))}" for x, y in points))
    turns = (range((len(game) - 1) % 2, len(game), 2) for game in sorted(games))
    return [
        [" ".join(game[:at]) for at in ats] for game, ats in zip(sorted(games), turns, strict=True)
    ]


def quintet(program: str, method: str, position: str, limit: float) -> tuple[bool, float]:
    """Whether it finds a win, and the time by its own clock."""
    if "/" in position:
        stones, mover = position.upper().rsplit("/", 1)
    else:
        moves = position.upper().split()
        stones, mover = ",".join(moves), "BW"[len(moves) % 2]
    mode = {"vcf": "vcf", "vct": "vct_dfpns"}[method]
    command = [program, mode, "255", "3", {"B": "o", "W": "x"}[mover], stones]
    try:
        output = subprocess.run(command, check=True, capture_output=True, text=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return False, limit
    [(number, unit)] = re.findall(r"Elapsed: ([\d.]+)(\S+)", output.stdout)
    return "Moves:" in output.stdout, float(number) * SECONDS[unit]


def narabe(method: str, positions: list[str], limit: float) -> list[tuple[bool, float]]:
    """For each, whether a win is found and checked in time, and that time."""
    answers = solve(positions, "--rules", "renju", "--method", method, "--time", f"{limit}s")
    return [(it["result"] == "win" and it["seconds"] <= limit, it["seconds"]) for it in answers]


def report(title: str, results: Sequence[tuple[bool, float]]) -> None:
    solved, seconds = sum(it[0] for it in results), sum(it[1] for it in results)
    print(f"{title}: {solved} of {len(results)} in {seconds:.4f} s", flush=True)


def puzzles(options: argparse.Namespace) -> None:
    """A VCF puzzle is a winner's first position with a VCF; a VCT puzzle is four turns earlier."""
    sets: dict[str, list[str]] = {"vcf": [], "vct": []}
    for positions in winners_turns(options):
        answers = solve(positions, "--rules", "renju", "--method", "vcf")
        first = [answer["result"] for answer in answers].index("win")
        sets["vcf"].append(positions[first])
        # quintet cannot read a position of fewer than two moves.
        sets["vct"].append(positions[max(first - 4, 1)])
    for method, positions in sets.items():
        ours = narabe(method, positions, options.limit)
        theirs = [quintet(options.quintet, method, it, options.limit) for it in positions]
        # A position that neither solves may have no such win, and is no puzzle.
        pairs = [(a, b) for a, b in zip(ours, theirs, strict=True) if a[0] or b[0]]
        for name, results in zip(["narabe", "quintet"], zip(*pairs, strict=True), strict=True):
            report(f"{method}, {name}", results)


def composed(options: argparse.Namespace) -> None:
    """People's puzzles. The solver was tuned on the 1st, 3rd, 5th and so on of the VCT ones."""
    with open(options.composed, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    vcf, vct = ([row["position"] for row in rows if row["method"] == it] for it in ("vcf", "vct"))
    sets = [("vcf", "all", vcf, 10.0), ("vct", "tuned on", vct[::2], options.limit)]
    for method, name, positions, limit in [*sets, ("vct", "held out", vct[1::2], options.limit)]:
        ours = narabe(method, positions, limit)
        report(f"{method}, {name}, narabe", ours)
        theirs = [quintet(options.quintet, method, position, limit) for position in positions]
        report(f"{method}, {name}, quintet", theirs)
    left = [position for position, result in zip(positions, ours, strict=True) if not result[0]]
    report("vct, held out and left, narabe with a minute", narabe("vct", left, 60))


def main() -> None:
    parts: dict[str, Callable[[argparse.Namespace], None]]
    parts = {part.__name__: part for part in (values, proofs, puzzles, composed)}
    needs = {"proofs": ["release"], "puzzles": ["quintet"], "composed": ["quintet", "composed"]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help="the folder of release 0.1's `narabe`")
    parser.add_argument("--quintet", help="quintet's example program `solve`")
    parser.add_argument("--composed", help="renju puzzles: a TSV file with `method` and `position`")
    parser.add_argument("--games", type=int, default=100, help="games to take puzzles from")
    parser.add_argument("--limit", type=float, default=1.0, help="seconds for each puzzle")
    parser.add_argument("--seed", default="2026", help="of the openings; tuning uses others")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    options = parser.parse_args()
    for name in options.only or parts:
        if missing := [flag for flag in needs.get(name, []) if not getattr(options, flag)]:
            print(f"The part {name} is left out: it needs --{missing[0]}")
        else:
            parts[name](options)


if __name__ == "__main__":
    main()
