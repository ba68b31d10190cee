#!/usr/bin/env python3
"""Gives the same small proofs, half of them damaged, to `narabe verify` and to the Lean checker.

It fails if their verdicts differ on any. `.ci/formal` builds both, and runs it.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median_low
from tempfile import TemporaryDirectory

import proof_file
from proof_damage import DAMAGES, NotApplicable, points

# The rules, the size, and the most stones of each colour in a set-up.
GAMES = [
    ("mnk:4,3,3", "4x3", 1),
    ("mnk:4,4,3", "4x4", 1),
    ("mnk:5,5,4", "5x5", 3),
    ("mnk:6,5,4", "6x5", 2),
    ("mnk:6,6,4", "6x6", 2),
    *((rules, "8x8", 10) for rules in ("freestyle", "standard")),
    *((rules, "9x9", 8) for rules in ("freestyle", "standard")),
    *((rules, "10x7", 12) for rules in ("freestyle", "standard")),
]
# A smaller proof is a row or two of fours, and tests little.
LEAST_NODES = 12


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def set_up(size: str, stones: int, is_mirrored: bool, random: Random) -> str:
    """A set-up that is its own mirror image gets a proof with turned nodes."""
    width = int(size.split("x")[0])

    def image(point: str) -> str:
        return chr(2 * ord("a") + width - 1 - ord(point[0])) + point[1:] if is_mirrored else point

    half = [point for point in points(size) if point <= image(point)]
    chosen = random.sample(half, 2 * (stones // 2 if is_mirrored else stones))
    sides = [sorted({*side, *map(image, side)}) for side in (chosen[::2], chosen[1::2])]
    return "/".join([*map(",".join, sides), random.choice("bw")])


def solve(narabe: Path, file: Path, random: Random) -> bytes:
    """A proof of a win or a loss, from a random set-up."""
    rules, size, most = random.choice(GAMES)
    is_mirrored = random.random() < 0.5
    for _ in range(1000):
        position = set_up(size, random.randint(0, most), is_mirrored, random)
        flags = ["--rules", rules, "--size", size, "--nodes", "3000", "--memory", "64M"]
        solved = run(narabe, "solve", position, *flags, "--threads=1", "--json", "--proof", file)
        # A set-up in which the game is over may be refused.
        if solved.stdout and json.loads(solved.stdout).get("result") in ("win", "loss"):
            proof = file.read_bytes()
            if len(proof_file.read(proof).nodes) >= LEAST_NODES:
                return proof
    sys.exit(f"error: narabe solves nothing under {rules}: {solved.stderr}")


def damage(intact: bytes, random: Random) -> tuple[str, bytes]:
    while True:
        proof, change = proof_file.read(intact), random.choice(DAMAGES)
        with suppress(NotApplicable):
            change(proof, random)
            return change.__name__, proof_file.write(proof)


def rusts_verdict(narabe: Path, file: Path) -> str:
    answer = json.loads(run(narabe, "verify", file, "--threads=1", "--json").stdout)
    if "result" not in answer:
        return "unreadable"
    black_wins = (answer["to_move"].lower() == "black") == (answer["result"] == "win")
    return ("Black" if black_wins else "White") if answer["valid"] else "invalid"


def leans_verdict(checker: Path, file: Path) -> str:
    checked = run(checker, file)
    if checked.returncode == 0:
        return checked.stdout.split()[1]
    return {1: "invalid", 2: "unreadable"}.get(checked.returncode, "crashed")


def describe(intact: set[bytes]) -> str:
    proofs = [proof_file.read(file).nodes for file in intact]
    passes = sum(any(node.passes() for node in nodes) for nodes in proofs)
    turns = sum(any(node.kind == proof_file.TURNED for node in nodes) for nodes in proofs)
    sizes = sorted(map(len, proofs))
    return (
        f"The intact ones have {sizes[0]} to {sizes[-1]} nodes, {median_low(sizes)} at the median; "
        f"{passes} have pass branches, and {turns} turned nodes."
    )


def compare(options: argparse.Namespace, file: Path) -> bool:
    random = Random(options.seed)
    seen: set[bytes] = set()
    made: Counter[str] = Counter()
    refused: Counter[str] = Counter()
    failures = 0
    while len(seen) < options.pairs:
        intact = solve(options.narabe, file, random)
        if intact in seen:
            continue
        seen.add(intact)
        for kind, proof in [("intact", intact), damage(intact, random)]:
            file.write_bytes(proof)
            rust, lean = rusts_verdict(options.narabe, file), leans_verdict(options.checker, file)
            made[kind] += 1
            refused[kind] += rust not in ("Black", "White")
            if rust != lean or rust == "unreadable":
                failures += 1
                print(f"{kind}: narabe says {rust}, and Lean {lean}, for the file {proof.hex()}")
    for kind in sorted(made):
        print(f"{kind}: {made[kind]} proofs, {refused[kind]} refused")
    print(describe(seen))
    print(f"{made.total() - failures} passed, {failures} failed")
    # Agreement says little unless both verdicts are common.
    if refused["intact"] or refused.total() < options.pairs / 2:
        sys.exit("error: an intact proof was refused, or too few damaged ones were")
    return failures == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("narabe", type=Path)
    parser.add_argument("checker", type=Path, help="check-proof, which `lake build` makes")
    parser.add_argument(
        "--pairs", type=int, default=500, help="intact proofs, each with a damaged one"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        # `verify` notes each valid proof in the user's cache.
        os.environ["XDG_CACHE_HOME"] = folder
        sys.exit(0 if compare(options, Path(folder, "small.proof")) else 1)


if __name__ == "__main__":
    main()
