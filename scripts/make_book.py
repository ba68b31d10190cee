#!/usr/bin/env python3
"""Writes crates/book/openings.txt from narabe's own analysis, in about two hours of one core.

Each answer is kept in FOLDER, so a run that is stopped goes on where it was.
"""

import argparse
import json
import os
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SIZE = 15
SWAP2_OPENINGS = 200
# A candidate must stay so near to even through each search. The last is the one that counts.
SIEVE = [(3_000, 0.12), (40_000, 0.09), (500_000, 0.07), (5_000_000, 0.1)]
RENJU_NODES = 1_000_000
STANDARD_NODES = 200_000
FOURTHS = 6
FIFTH_NODES = 50_000

Point = tuple[int, int]
Answer = dict[str, Any]


class Analysis:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / "answers.jsonl"
        lines = self.path.read_text().splitlines() if self.path.exists() else []
        self.answers: dict[str, Answer] = dict(map(json.loads, lines))
        self.program = os.environ.get("NARABE", str(ROOT / "target/release/narabe"))

    def ask(self, command: str) -> Answer:
        if command not in self.answers:
            output = subprocess.check_output([self.program, *command.split(), "--json"])
            self.answers[command] = json.loads(output)
            with self.path.open("a") as file:
                print(json.dumps([command, self.answers[command]]), file=file)
        return self.answers[command]

    def search(self, rules: str, stones: str, nodes: int) -> Answer:
        return self.ask(f"analyze {stones} --rules {rules} --nodes {nodes}")

    def searched_before(self, nodes: int) -> list[list[Point]]:
        words = (command.split() for command in self.answers)
        ending = ["--rules", "standard", "--nodes", str(nodes)]
        return [[point(name) for name in it[1:4]] for it in words if it[4:] == ending]


def point(name: str) -> Point:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def names(points: list[Point]) -> str:
    return " ".join(f"{chr(ord('a') + x)}{y + 1}" for x, y in points)


def shape(stones: list[Point]) -> tuple[Point, ...]:
    """The same for all openings that mirror each other, in either order of the black stones."""
    images = []
    for _ in range(4):
        stones = [(y, SIZE - 1 - x) for x, y in stones]
        for first, white, third in (stones, [(y, x) for x, y in stones]):
            images.append((white, min(first, third), max(first, third)))
    return min(images)


def candidates(analysis: Analysis) -> Iterator[list[Point]]:
    yield from analysis.searched_before(SIEVE[-1][0])
    dice = random.Random(1)
    while True:
        x, y = dice.randrange(SIZE), dice.randrange(SIZE)
        near = [(x + dice.randint(-5, 5), y + dice.randint(-5, 5)) for _ in range(2)]
        stones = [(x, y), *near]
        fits = len(set(stones)) == 3 and all(0 <= n < SIZE for stone in stones for n in stone)
        if fits and all(is_even(analysis, names(stones), *step) for step in SIEVE[:-1]):
            yield stones


def is_even(analysis: Analysis, stones: str, nodes: int, margin: float) -> bool:
    return bool(abs(analysis.search("standard", stones, nodes)["win_rate"] - 0.5) <= margin)


def row(actions: str, win_rate: float, depth: int, nodes: int) -> str:
    return f"{actions} # {win_rate:.3f} {depth} {nodes}"


def swap2(analysis: Analysis) -> Iterator[str]:
    found: dict[tuple[Point, ...], str] = {}
    for stones in candidates(analysis):
        if is_even(analysis, names(stones), *SIEVE[-1]):
            found.setdefault(shape(stones), names(stones))
        if len(found) == SWAP2_OPENINGS:
            break
    protocol, free = ["# standard swap2"], ["# standard none"]
    for text in found.values():
        answer = analysis.search("standard", text, SIEVE[-1][0])
        white, effort = answer["win_rate"], (answer["depth"], answer["nodes"])
        protocol.append(row(text, max(white, 1 - white), *effort))
        protocol += [row(f"{text} {color}", white, *effort) for color in ("black", "white")]
        free.append(row(text, white, *effort))
        free.append(row(f"{text} {answer['best']}", 1 - white, *effort))
    yield from protocol + free


def named_openings() -> list[str]:
    """Renju's 26."""
    openings: dict[tuple[Point, ...], str] = {}
    for second in ("h9", "i9"):
        for third in ((x, y) for x in range(9, 4, -1) for y in range(9, 4, -1)):
            stones = [point("h8"), point(second), third]
            if len(set(stones)) == 3:
                openings.setdefault(shape(stones), names(stones))
    return list(openings.values())


def first_moves(analysis: Analysis, rules: str, nodes: int) -> Iterator[str]:
    """So that the empty board leads on to the named openings."""
    yield f"# {rules} none"
    for text in ["h8", "h8 h9", "h8 i9", *named_openings()]:
        answer = analysis.search(rules, text, nodes)
        yield row(text, answer["win_rate"], answer["depth"], answer["nodes"])


def renju(analysis: Analysis) -> Iterator[str]:
    protocol, free = ["# renju soosyrv-8"], ["# renju none"]
    for text in named_openings():
        table = analysis.ask(f"book fifths {text} -n {FOURTHS} --nodes {FIFTH_NODES}")["fourths"]
        best = max(fourth["soosyrv"]["win_rate"] for fourth in table)
        protocol.append(row(text, max(best, 1 - best), 0, FIFTH_NODES))
        protocol += [row(f"{text} {color}", best, 0, FIFTH_NODES) for color in ("black", "white")]
        for fourth in table:
            line, fifths = f"{text} {fourth['move']}", fourth["fifths"]
            free.append(row(line, fifths[0]["win_rate"], 0, FIFTH_NODES))
            free += [
                row(f"{line} {it['move']}", 1 - it["win_rate"], 0, FIFTH_NODES) for it in fifths[:4]
            ]
    yield from protocol + free


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    analysis = Analysis(parser.parse_args().folder)
    lines = [*swap2(analysis), *renju(analysis)]
    lines += first_moves(analysis, "renju", RENJU_NODES)
    lines += first_moves(analysis, "standard", STANDARD_NODES)
    (ROOT / "crates/book/openings.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
