#!/usr/bin/env python3
"""Measures the figures for books in docs/benchmarks.md. Run nothing beside it.

Build first: cargo build --release
The grown book and its games are kept in FOLDER, so a run that is stopped goes on where it was.
"""

import argparse
import json
import math
import os
import random
import re
import statistics
import struct
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
NARABE = os.environ.get("NARABE", str(ROOT / "target/release/narabe"))
PBRAIN = str(Path(NARABE).with_name("pbrain-narabe"))
POSITIONS = 1_000_000
GROWTH_NODES = "100000"
# The engine plays the same game at the same nodes, so each round has its own.
ROUND_NODES = range(15_000, 25_000, 500)

Stones = tuple[tuple[int, int], ...]


class Run(NamedTuple):
    answers: list[dict[str, Any]]
    wall: float
    processor: float
    megabytes: float


def run(*arguments: object, stdin: IO[str] | None = None) -> Run:
    start = time.perf_counter()
    words = [NARABE, *map(str, arguments), "--json"]
    with subprocess.Popen(
        words, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout
        lines = process.stdout.read().splitlines()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    wall, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return Run(list(map(json.loads, lines)), wall, processor, usage.ru_maxrss * 1024 / 1e6)


def openings(folder: Path) -> Path:
    path = folder / "openings.txt"
    if not path.exists():
        words = [NARABE, "openings", "--count=10", "--stones=3-5", "--seed=2026", "-o", str(path)]
        subprocess.run(words, check=True)
    return path


def write_database(path: Path) -> list[Stones]:
    """Renju lines of up to 30 stones that branch anywhere, with a comment on one position in 20.

    The board is coloured so that neither side can make a row. It gives some of the lines.
    """
    dice = random.Random(1)
    near = [(x, y) for x in range(2, 13) for y in range(2, 13)]
    own = [[(x, y) for x, y in near if (x // 2 + y) % 2 == side] for side in (0, 1)]
    lines: list[Stones] = [((7, 7),)]
    keys: set[bytes] = set()
    with path.open("wb") as file:
        file.write(struct.pack("<I", POSITIONS))
        while len(keys) < POSITIONS:
            line = dice.choice(lines)
            for _ in range(min(4, 30 - len(line))):
                line += (dice.choice([it for it in own[len(line) % 2] if it not in line]),)
                stones = sorted(line[::2]) + sorted(line[1::2])
                key = bytes([2, 15, 15, *(number for stone in stones for number in stone)])
                if key not in keys and len(keys) < POSITIONS:
                    keys.add(key)
                    lines.append(line)
                    body = struct.pack("<Bhh", 255, dice.randint(-600, 600), 4 * 20 + 3)
                    body += b"" if len(keys) % 20 else b"a comment on this position"
                    file.writelines(struct.pack("<H", len(it)) + it for it in (key, body))
    return lines[:20] + dice.sample(lines, 80)


def exchange(_: Path) -> None:
    with TemporaryDirectory() as name:
        source, library, copy = (Path(name) / it for it in ("in.db", "library.db", "out.db"))
        lines = write_database(source)
        for words in (("import", source), ("export", "-o", copy)):
            answers, wall, processor, megabytes = run("book", *words, "--db", library)
            print(f"{words[0]} of {answers[0]['positions']} positions: {wall:.1f} s, ", end="")
            print(f"{processor:.1f} s of processor time, {megabytes:.0f} MB")
        print(f"the library has {library.stat().st_size / 1e6:.0f} MB")
        names = ("".join(f"{chr(97 + x)}{y + 1}" for x, y in line) for line in lines)
        runs = [run("book", "show", it, "--rules=renju", "--db", library) for it in names]
    for kind in ("wall", "processor"):
        times = [1000 * getattr(it, kind) for it in runs]
        print(f"show, {kind}: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms")


def speed(folder: Path) -> None:
    """Growth from five openings, in turns with as many plain searches of all ten."""
    runs: dict[str, list[Run]] = {"grow": [], "analyze": []}
    with TemporaryDirectory() as name:
        searched = Path(name) / "positions.txt"
        searched.write_text(6 * openings(folder).read_text())
        for opening in openings(folder).read_text().splitlines()[:5]:
            flags = ("--threads=1", "--positions=60", "--db", Path(name) / "library.db")
            runs["grow"].append(run("book", "grow", opening, "--nodes", GROWTH_NODES, *flags))
            with searched.open() as file:
                runs["analyze"].append(run("analyze", "-", "--nodes", GROWTH_NODES, stdin=file))
    for kind in ("wall", "processor"):
        grow, analyze = (
            sum(answer["nodes"] for it in own for answer in it.answers)
            / sum(getattr(it, kind) for it in own)
            for own in runs.values()
        )
        print(f"nodes a second of {kind} time: {grow:.0f} of {analyze:.0f}, {grow / analyze:.1%}")


def elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


def strength(folder: Path) -> None:
    library, grown = folder / "library.db", folder / "grown.json"
    if not grown.exists():
        flags = ("--nodes", GROWTH_NODES, "--threads=1", "--positions=550", "--db", library)
        runs = [run("book", "grow", it, *flags) for it in openings(folder).read_text().splitlines()]
        size, seconds = runs[-1].answers[0]["positions"], sum(it.processor for it in runs)
        grown.write_text(json.dumps({"positions": size, "processor_seconds": round(seconds)}))
    print(grown.read_text(), flush=True)
    engines = (
        f"--engine=name=book '{PBRAIN}' --book '{library}'",
        f"--engine=name=plain '{PBRAIN}'",
    )
    pairs: list[float] = []
    games = []
    for nodes in ROUND_NODES:
        file = folder / f"games-{nodes}.sgf"
        terms = ("--openings", openings(folder), "--games=20", "--nodes", nodes, "-o", file)
        counts = run("match", *engines, *terms, "--resume").answers[-1]["pentanomial"]
        pairs += [points / 4 for points, count in enumerate(counts) for _ in range(count)]
        games += [tuple(re.findall(r";[BW]\[..\]", it)) for it in file.read_text().splitlines()]
    score, error = statistics.mean(pairs), 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
    print(f"{len(games)} games, {len(set(games))} of them distinct: {score:.1%}, ", end="")
    print(f"{elo(score):+.0f} Elo ({elo(score - error):+.0f} to {elo(score + error):+.0f})")


def main() -> None:
    parts = {part.__name__: part for part in (exchange, speed, strength)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments.folder.resolve())


if __name__ == "__main__":
    main()
