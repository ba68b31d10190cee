#!/usr/bin/env python3
"""Measures the figures of docs/benchmarks.md. Run nothing else beside it. Linux only.

Build first: cargo build --release --bins --examples
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from os.path import abspath
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = Path(__file__).resolve().parent.parent / "target" / "release"
NARABE, PBRAIN = str(RELEASE / "narabe"), str(RELEASE / "pbrain-narabe")
EXAMPLE_GAME = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5"
ROUNDS = 5
# One for each round. In a won position the rate of nodes depends on when the proof is found.
EVEN_OPENINGS = [
    "o6 j6 o4 o1 n2 n1",
    "h13 g13 k15 j13 j11",
    "k2 n2 n1 l2 n3 l4",
    "c4 e5 d5 d4 f7",
    "d4 h4 e1 c4 g2 h3 f4 c5",
]
NEEDS = {
    "speed": ["rapfi"],
    "limits": ["openings"],
    "arena": ["runner"],
    "forfeits": ["openings", "rapfi", "pentazen", "embryo"],
}


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Brain:
    """One pbrain-narabe, spoken to as a manager does."""

    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([PBRAIN], stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def ask(self, *lines: str) -> tuple[str, float]:
        """The reply, and the milliseconds from before the request until it was read."""
        assert self.process.stdin and self.process.stdout
        start = time.perf_counter()
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        for reply in self.process.stdout:
            if not reply.startswith("MESSAGE"):
                return reply.strip(), 1000 * (time.perf_counter() - start)
        raise RuntimeError("pbrain-narabe ended without a reply")

    def move(self, *lines: str) -> None:
        """Asks for a move. A refusal is quick and takes no memory, so it must not be measured."""
        reply, _ = self.ask(*lines)
        if not re.fullmatch(r"\d+,\d+", reply):
            raise RuntimeError(f"no move: {reply}")

    def end(self) -> float:
        """Ends the process, and returns its peak resident memory in MiB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.process.communicate("END\n")
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def peak_memory(*command: str) -> float:
    """In MiB, of a command that must succeed."""
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(
        os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0
    )
    if status:
        raise RuntimeError(f"failed: {' '.join(command)}")
    return usage.ru_maxrss / 1024


def speed(options: argparse.Namespace) -> None:
    """Every variant runs once in each round, so that all meet the same noise."""
    refusal = subprocess.run([NARABE, "bench", "--simd", "?"], capture_output=True, text=True)
    rates: defaultdict[str, list[float]] = defaultdict(list)
    for opening in EVEN_OPENINGS:
        for path in re.findall(r"avx512|avx2|neon|portable", refusal.stderr):
            result = json.loads(output_of(NARABE, "bench", "--json", "--simd", path))
            rates[f"nodes, {path}"].append(result["nodes_per_second"])
            rates[f"evaluations, {path}"].append(result["evaluations_per_second"])
        for threads in "12":
            result = analyze(opening, "--time", "3s", "--threads", threads)
            rates[f"analyze, {threads} thread(s)"].append(result["nodes"] / result["seconds"])
        with ThreadPoolExecutor(2) as pool:
            both = pool.map(lambda same: analyze(same, "--time", "3s"), [opening] * 2)
            rates["analyze, 2 processes"].append(sum(it["nodes"] / it["seconds"] for it in both))
        rapfi = re.findall(r"Nodes/s\D*(\d+)", output_of(options.rapfi, "bench"))
        rates["nodes, Rapfi"].append(int(rapfi[-1]))
    for name, measured in sorted(rates.items()):
        print(f"{name}: median {statistics.median(measured):,.0f} a second")
    answer = analyze(EXAMPLE_GAME, "--time", "1s")
    print(f"example game: mate {answer['mate']} after {answer['seconds']:.3f} s")


def analyze(*arguments: str) -> dict[str, float]:
    return dict(json.loads(output_of(NARABE, "analyze", "--json", *arguments)))


def arena(options: argparse.Namespace) -> None:
    """Holds `narabe match` to c-gomoku-cli."""
    with TemporaryDirectory() as folder:
        openings = f"{folder}/openings"
        terms = ["--count=25", "--nodes=2000", "--offsets"]
        Path(openings).write_text(output_of(NARABE, "openings", *terms))
        instant = f"{RELEASE}/examples/instant"
        trials = [
            (PBRAIN, f"{PBRAIN} --weights bootstrap", 50),
            *[(instant, instant, 1000)] * ROUNDS,
        ]
        for trial, (first, second, games) in enumerate(trials):
            ours, theirs = Path(folder, f"ours-{trial}"), Path(folder, f"theirs-{trial}")
            start = time.perf_counter()
            output_of(
                *(NARABE, "match", "--engine", first, "--engine", second, "--nodes", "2000"),
                *("--games", str(games), "--openings", openings, "-o", str(ours)),
            )
            middle = time.perf_counter()
            output_of(
                *(options.runner, "-each", "tc=0/30", "nodes=2000", "-rule", "1", "-repeat"),
                *("-engine", "name=a", f"cmd={first}", "-engine", "name=b", f"cmd={second}"),
                *("-boardsize", "15", "-games", str(games), "-sgf", str(theirs)),
                *("-openings", f"file={openings}", "type=offset"),
            )
            rates = games / (middle - start), games / (time.perf_counter() - middle)
            same = sum(a == b for a, b in zip(moves_in(ours), moves_in(theirs), strict=True))
            print(f"{Path(first).name}: {same} of {games} games are the same;", end=" ")
            print(f"{rates[0]:.0f} games a second, c-gomoku-cli {rates[1]:.0f}")


def forfeits(options: argparse.Namespace) -> None:
    with TemporaryDirectory() as folder:
        openings = str(options.openings / "standard.txt")
        engines = ["narabe", options.rapfi, options.pentazen, options.embryo]
        table = output_of(
            *(NARABE, "match", "--gauntlet", *(f"--engine=dir={folder} {e}" for e in engines)),
            *("--games", "50", "--tc", "6/0.1", "--concurrency", "2", "--openings", openings),
            *("-o", f"{folder}/gauntlet"),
        )
        print(table)


def moves_in(sgf: Path) -> list[list[str]]:
    return [re.findall(r";\s*([BW]\[..\])", game) for game in sgf.read_text().split("(;")[1:]]


def timed_game(opening: str) -> list[float]:
    """The reply times of one game on 20x20 at 100 ms a move."""
    points = [f"{ord(x) - ord('a')},{int(y) - 1}" for x, y in re.findall(r"([a-z])(\d+)", opening)]
    brains, times = [Brain(), Brain()], list[float]()
    for brain in brains:
        brain.ask("START 20", "INFO timeout_turn 100")
    while True:
        board = [f"{point},{1 + (len(points) - at) % 2}" for at, point in enumerate(points)]
        request = ["BOARD", *board, "DONE"] if len(times) < 2 else [f"TURN {points[-1]}"]
        reply, millis = brains[len(times) % 2].ask(*request)
        if reply.startswith("ERROR the game is over"):
            break
        if not re.fullmatch(r"\d+,\d+", reply) or reply in points:
            raise RuntimeError(f"bad reply: {reply}")
        points.append(reply)
        times.append(millis)
    for brain in brains:
        brain.end()
    return times


def limits(options: argparse.Namespace) -> None:
    starts = []
    for rule in [0, 1, 4, 8, 9] * ROUNDS:
        start, brain = time.perf_counter(), Brain()
        brain.ask("START 15", f"INFO rule {rule}", "INFO timeout_turn 0")
        brain.move("TURN 7,7")
        starts.append(1000 * (time.perf_counter() - start))
        brain.end()
    print(f"start-up to first move: {min(starts):.0f} to {max(starts):.0f} ms")

    for mebibytes, rule, threads in [(13, 8, 1), (64, 4, 2), (350, 0, 2)]:
        brain = Brain()
        brain.ask("START 20", f"INFO rule {rule}", f"INFO thread_num {threads}")
        brain.move(f"INFO max_memory {mebibytes << 20}", "INFO hash_size 9999999", "TURN 0,0")
        print(f"max_memory {mebibytes} MiB: peak resident {brain.end():.1f} MiB")
    for command, mebibytes in [("analyze", 64), ("review", 64), ("review", 128)]:
        peak = peak_memory(NARABE, command, EXAMPLE_GAME, "--memory", f"{mebibytes}M")
        print(f"{command} --memory {mebibytes}M: peak resident {peak:.1f} MiB")

    openings = (options.openings / "freestyle-20.txt").read_text().split()
    with ThreadPoolExecutor(2) as pool:
        games = list(pool.map(timed_game, (openings * 100)[:100]))
    times = [millis for game in games for millis in game]
    late = sum(millis > 100 for millis in times)
    print(f"100 ms a move: {len(times)} replies, slowest {max(times):.1f} ms, {late} late")


def main() -> None:
    parts: dict[str, Callable[[argparse.Namespace], None]]
    parts = {part.__name__: part for part in (speed, limits, arena, forfeits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runner", type=abspath, help="c-gomoku-cli")
    parser.add_argument("--rapfi", type=abspath, help="pbrain-rapfi, beside its config and model")
    parser.add_argument("--pentazen", type=abspath, help="PentaZen, built for 15x15")
    parser.add_argument("--embryo", type=abspath, help="Embryo for standard")
    parser.add_argument("--openings", type=Path, help="the folder of opening files")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    options = parser.parse_args()
    for name in options.only or parts:
        if missing := [f"--{flag}" for flag in NEEDS[name] if not getattr(options, flag)]:
            print(f"{name} is left out: it needs {' and '.join(missing)}")
        else:
            parts[name](options)


if __name__ == "__main__":
    main()
