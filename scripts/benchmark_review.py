#!/usr/bin/env python3
"""Holds reviews to the solver, for docs/benchmarks.md. It goes on where it was stopped.

Build first: cargo build --release
"""

import argparse
import json
import os
from pathlib import Path
from typing import Any

import benchmark
from benchmark import output_of

NARABE = os.environ.get("NARABE", benchmark.NARABE)
GAMES = 100


def ask(*arguments: str) -> dict[str, Any]:
    return dict(json.loads(output_of(NARABE, *arguments, "--threads", "1", "--json")))


def play(folder: Path) -> list[list[str]]:
    """Games of standard Gomoku, each from an even opening of its own, between unequal engines."""
    openings, games = folder / "openings.txt", folder / "games.sgf"
    if not openings.exists():
        output_of(NARABE, "openings", "-n", "120", "--nodes=2000", "--seed=22", "-o", str(openings))
    output_of(
        *(NARABE, "match", "--engine", "name=weak nodes=300 narabe"),
        *("--engine", "name=strong nodes=3000 narabe", "--games", "240"),
        *("--openings", str(openings), "--resume", "-o", str(games)),
    )
    found = [
        json.loads(line) for line in output_of(NARABE, "info", str(games), "--json").splitlines()
    ]
    decisive = [n + 1 for n, game in enumerate(found) if game["result"].endswith("wins")]
    # The weak engine has each colour in turn.
    chosen = [number for number in decisive if number % 4 in (0, 1)]
    return [[str(games), "--game", str(number)] for number in chosen[:GAMES]]


def measure(game: list[str], nodes: int, earlier: int) -> dict[str, Any]:
    review = ask("review", *game, "--nodes", str(nodes))
    moves = [move["point"] for move in review["moves"]]

    def is_lost_after(number: int, *limit: str) -> bool:
        return bool(ask("solve", *moves[:number], "--method", "full", *limit)["result"] == "win")

    decided = review["decided_at"]
    missed = [move["number"] for move in review["moves"] if move["verdict"] == "missed-win"]
    results = [ask("solve", *moves[:n], "--method", "full", "--time", "10s") for n in missed]
    return {
        "seconds": review["seconds"],
        "nodes": review["nodes"],
        "decided_at": decided,
        "confirmed": bool(decided) and is_lost_after(decided, "--time", "120s"),
        "tight": bool(decided) and not is_lost_after(decided - 2, "--nodes", str(earlier)),
        "missed": missed,
        "still_won": [
            n for n, found in zip(missed, results, strict=True) if found["result"] == "loss"
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nodes", type=int, default=200_000, help="for each search of a review")
    parser.add_argument("--earlier", type=int, default=2_000_000, help="nodes for a turn earlier")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    kept = options.folder / f"results-{options.nodes}-{options.earlier}.jsonl"
    kept.touch()
    rows = [json.loads(line) for line in kept.read_text().splitlines()]
    for game in play(options.folder)[len(rows) :]:
        rows.append(measure(game, options.nodes, options.earlier))
        with kept.open("a") as file:
            print(json.dumps(rows[-1]), file=file)
    count = len(rows)
    print(f"{count} games, reviewed in {sum(row['seconds'] for row in rows) / count:.1f} s each")
    print(f"the loss after decided_at is confirmed in {sum(row['confirmed'] for row in rows)}")
    print(f"it is not proved a turn earlier in {sum(row['tight'] for row in rows)}")
    missed, still_won = (sum(len(row[key]) for row in rows) for key in ("missed", "still_won"))
    print(f"of {missed} missed wins, {still_won} are proved to be still there")


if __name__ == "__main__":
    main()
