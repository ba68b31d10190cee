"""The openings of the strength matches."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmark import NARABE, output_of

CORES = 2
NODES = 2_000_000
# Today's `openings` confirms by a search so many times as long as `--nodes`.
CONFIRMATION = 16
# So few are made by one command, that a kill loses little.
BATCH = 5


def even(folder: Path, release: Path, rules: str, size: int, count: int, seed: int) -> list[str]:
    """By turns, one that a search of NODES finds even in release 0.1, and one that it does today.

    An engine does better from openings that it judged itself, so neither judges them all.
    """
    judges = [(str(release / "narabe"), NODES), (NARABE, NODES // CONFIRMATION)]

    def batch(number: int) -> list[str]:
        saved = folder / f"{rules}-{size}-{seed}-{number}.openings"
        if not saved.exists():
            program, nodes = judges[number % 2]
            output_of(
                *(program, "openings", "--rules", rules, "--size", str(size), "-o", str(saved)),
                *("--count", str(BATCH), "--nodes", str(nodes), "--seed", f"{seed}{number:03}"),
            )
        return saved.read_text().splitlines()

    with ThreadPoolExecutor(CORES) as pool:
        batches = list(pool.map(batch, range(2 * -(-count // (2 * BATCH)))))
    older, newer = ([line for lines in batches[judge::2] for line in lines] for judge in (0, 1))
    return [line for pair in zip(older, newer, strict=True) for line in pair][:count]


def gomocup(folder: Path, rules: str, size: int) -> list[str]:
    """Those in the files that are named for this board, such as `renju-15-2024.txt`."""
    files = sorted(folder.glob(f"{rules}-{size}-*.txt"))
    if not (lines := [line for file in files for line in file.read_text().splitlines() if line]):
        raise SystemExit(f"{folder} has no openings in files named {rules}-{size}-*.txt")
    return lines
