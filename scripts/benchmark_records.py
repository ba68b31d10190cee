#!/usr/bin/env python3
"""Measures the figures for records in docs/benchmarks.md. Run nothing beside it.

Build first: cargo build --release
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark import NARABE, output_of

LIBRARY_NODES = 5_000_000


def timed(*arguments: str) -> tuple[str, float, float]:
    """A command's output, its seconds, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(
        [NARABE, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return output, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def games(count: int) -> Iterator[str]:
    """Renju games of 20 to 60 moves that open near the centre, as real ones do.

    The board is coloured so that neither side can make a row, and no game ends early.
    """
    points = sorted(
        ((x, y) for x in range(15) for y in range(15)),
        key=lambda point: max(abs(point[0] - 7), abs(point[1] - 7)),
    )
    own = [
        [chr(97 + x) + chr(97 + y) for x, y in points if (x // 2 + y) % 2 == side]
        for side in (0, 1)
    ]
    dice = random.Random(1)
    for number in range(count):
        length = dice.randint(20, 60)
        black = [own[0][0], *dice.sample(own[0][1:12], 2), *dice.sample(own[0][12:], 28)]
        white = [*dice.sample(own[1][:12], 3), *dice.sample(own[1][12:], 27)]
        moves = (f";{'BW'[at % 2]}[{(black, white)[at % 2][at // 2]}]" for at in range(length))
        players = f"PB[Player {dice.randrange(5000)}]PW[Player {dice.randrange(5000)}]"
        tags = f"EV[Event {number // 200}]DT[{1990 + number % 35}]RE[{dice.choice('BW')}+R]"
        yield f"(;FF[4]GM[4]SZ[15]RU[renju]{players}{tags}{''.join(moves)})\n"


def database(folder: Path) -> None:
    for count in (100_000, 1_000_000):
        source, db = folder / f"{count}.sgf", folder / f"{count}.db"
        with source.open("w") as file:
            file.writelines(games(count))
        output, seconds, memory = timed("db", "import", str(source), "--db", str(db), "--json")
        assert json.loads(output)["added"] == count
        size = db.stat().st_size / 1e6
        print(f"{count} games: {seconds:.1f} s, {count / seconds:.0f} a second, ", end="")
        print(f"{memory:.0f} MB of memory, {size:.0f} MB on disk")
    first = json.loads(output_of(NARABE, "db", "search", "--db", str(db), "--limit=1", "--json"))
    for length in (0, 1, 3, 6, 20):
        command = ("db", "explore", " ".join(first["moves"][:length]), "--db", str(db), "--json")
        runs = [timed(*command) for _ in range(21)]
        times = [1000 * run[1] for run in runs]
        print(f"explore after {length} moves, {json.loads(runs[0][0])['games']} games: ", end="")
        print(f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
    _, seconds, _ = timed("db", "search", "--db", str(db), "--player", "player 4321")
    print(f"search by player: {seconds:.2f} s")


def library(folder: Path) -> None:
    """A tree with three moves in each position, and a comment on one node in 20."""
    nodes, count = bytearray(b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + b"\0\0"), 0

    def add(depth: int, budget: int) -> None:
        nonlocal count
        width = min(3, budget)
        for at in range(width):
            below, place = (budget + at) // width - 1, 7 * (3 * depth + at) % 225
            count += 1
            flags = 0x80 * (at < width - 1) | 0x40 * (below == 0) | 0x08 * (count % 20 == 0)
            nodes.extend((place // 15 * 16 + place % 15 + 1, flags))
            nodes.extend(b"Black wins.\0" if flags & 0x08 else b"")
            add(depth + 1, below)

    add(0, LIBRARY_NODES)
    (folder / "large.lib").write_bytes(nodes)
    output, seconds, memory = timed("info", str(folder / "large.lib"), "--json")
    print(f"a library of {json.loads(output)['nodes']} nodes: {seconds:.2f} s, {memory:.0f} MB")


def main() -> None:
    parts = {part.__name__: part for part in (database, library)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    with TemporaryDirectory() as folder:
        for name in parser.parse_args().only or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
