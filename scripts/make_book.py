#!/usr/bin/env python3
"""Writes crates/book/openings.txt from narabe's own analysis, in about half an hour on two cores.

Each answer is kept in FOLDER, so a run that is stopped goes on where it was.
"""

import argparse
import itertools
import json
import os
import random
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SIZE = 15
SWAP2_OPENINGS = 200
# A candidate must stay so near to even through each search. The last one's value is kept.
SIEVE = [(3_000, 0.1), (40_000, 0.07), (600_000, 0.06), (5_000_000, 0.06)]
# So many candidates are sieved at a time.
BATCH = 200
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


def point(name: str) -> Point:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def names(points: list[Point]) -> str:
    return " ".join(f"{chr(ord('a') + x)}{y + 1}" for x, y in points)


def turned(stones: list[Point], quarters: int) -> list[Point]:
    for _ in range(quarters):
        stones = [(y, SIZE - 1 - x) for x, y in stones]
    return stones


def shape(stones: list[Point]) -> tuple[Point, ...]:
    """The same for all openings that mirror each other, in either order of the black stones."""
    sides = [stones, [(y, x) for x, y in stones]]
    images = (turned(side, quarters) for side in sides for quarters in range(4))
    return min((white, min(first, third), max(first, third)) for first, white, third in images)


def candidates() -> Iterator[list[Point]]:
    """Each starts near an edge: in the open, what looks even mostly turns out to be Black's."""
    dice, seen = random.Random(1), set()
    while True:
        x, y = dice.randrange(SIZE), dice.randrange(4)
        near = [(x + dice.randint(-4, 4), y + dice.randint(-4, 4)) for _ in range(2)]
        stones = [(x, y), *near]
        fits = len(set(stones)) == 3 and all(0 <= n < SIZE for stone in stones for n in stone)
        if fits and shape(stones) not in seen:
            seen.add(shape(stones))
            yield stones


def is_even(analysis: Analysis, stones: list[Point]) -> bool:
    """A longer search of the same image repeats its luck, so each search has its own."""
    for stage, (nodes, margin) in enumerate(SIEVE):
        image = names(turned(stones, len(SIEVE) - 1 - stage))
        if abs(analysis.search("standard", image, nodes)["win_rate"] - 0.5) > margin:
            return False
    return True


def row(actions: str, win_rate: float, depth: int, nodes: int) -> str:
    return f"{actions} # {win_rate:.3f} {depth} {nodes}"


def swap2(analysis: Analysis, pool: ThreadPoolExecutor) -> Iterator[str]:
    found, untried = list[list[Point]](), candidates()
    while len(found) < SWAP2_OPENINGS:
        batch = list(itertools.islice(untried, BATCH))
        found += itertools.compress(batch, pool.map(lambda it: is_even(analysis, it), batch))
    protocol, free = ["# standard swap2"], ["# standard none"]
    for text in map(names, found[:SWAP2_OPENINGS]):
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


def renju(analysis: Analysis, pool: ThreadPoolExecutor) -> Iterator[str]:
    def fourths(text: str) -> list[Answer]:
        return list(
            analysis.ask(f"book fifths {text} -n {FOURTHS} --nodes {FIFTH_NODES}")["fourths"]
        )

    protocol, free = ["# renju soosyrv-8"], ["# renju none"]
    for text, table in zip(named_openings(), pool.map(fourths, named_openings()), strict=True):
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
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        lines = [*swap2(analysis, pool), *renju(analysis, pool)]
    lines += first_moves(analysis, "renju", RENJU_NODES)
    lines += first_moves(analysis, "standard", STANDARD_NODES)
    (ROOT / "crates/book/openings.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
