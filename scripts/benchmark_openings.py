"""The openings of the strength matches."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmark import NARABE, output_of

CORES = 2
NODES = 2_000_000
IMBALANCE = 0.06
# So few candidates are judged at a time, that a kill loses little.
BATCH = 10


def win_rates(program: str, openings: list[str], nodes: int, *board: str) -> list[float]:
    """Each opening has a process of its own, so that no search owes anything to another."""
    search = ["--nodes", str(nodes), "--threads", "1", "--json", *board]
    found = (json.loads(output_of(program, "analyze", line, *search)) for line in openings)
    return [analysis["win_rate"] for analysis in found]


def even(folder: Path, release: Path, rules: str, size: int, count: int, seed: int) -> list[str]:
    """By turns, one that a search of NODES finds even in release 0.1, and one that it does today.

    An engine does better from openings that it judged itself, so neither judges them all.
    """
    board = ["--rules", rules, "--size", str(size)]
    # With these `--nodes`, the last searches of both programs' `openings` are about as long.
    judges = [(str(release / "narabe"), 80_000), (NARABE, 1_250)]

    def batch(judge: int, number: int) -> list[str]:
        saved = folder / f"{rules}-{size}-{seed}-{judge}-{number}.openings"
        if not saved.exists():
            program, nodes = judges[judge]
            terms = [f"--count={BATCH}", f"--nodes={nodes}", f"--seed={seed}{judge}{number:03}"]
            lines = output_of(program, "openings", *board, *terms).splitlines()
            rated = zip(lines, win_rates(program, lines, NODES, *board), strict=True)
            saved.write_text("\n".join(it for it, rate in rated if abs(rate - 0.5) <= IMBALANCE))
        return saved.read_text().splitlines()

    def half(judge: int) -> list[str]:
        lines = (line for number in itertools.count() for line in batch(judge, number))
        return list(itertools.islice(lines, -(-count // 2)))

    with ThreadPoolExecutor(CORES) as pool:
        older, newer = pool.map(half, range(2))
    return [line for pair in zip(older, newer, strict=True) for line in pair][:count]


def gomocup(folder: Path, rules: str, size: int) -> list[str]:
    """Those in the files that are named for this board, such as `renju-15-2024.txt`."""
    files = sorted(folder.glob(f"{rules}-{size}-*.txt"))
    if not (lines := [line for file in files for line in file.read_text().splitlines() if line]):
        raise SystemExit(f"{folder} has no openings in files named {rules}-{size}-*.txt")
    return lines
