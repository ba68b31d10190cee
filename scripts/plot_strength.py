#!/usr/bin/env python3
"""Draws docs/strength.svg from the first table under Strength in docs/benchmarks.md."""

import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
WIDTH, LEFT, RIGHT, TOP, ROW = 760, 330, 60, 58, 26
STEP = 100
COLORS = {"Rapfi": "#0072b2", "Release 0.1": "#d55e00"}


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def draw(rows: list[tuple[str, str, int, int]]) -> str:
    """Each row is a peer, the terms, the Elo and its error."""
    low = min(0, *(elo - error for *_, elo, error in rows)) // STEP * STEP
    high = max(elo + error for *_, elo, error in rows) // STEP * STEP + STEP
    bottom = TOP + ROW * len(rows)

    def x(elo: int) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * (elo - low) / (high - low)

    title = "narabe's lead in Elo, with 95% intervals"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 32}" role="img"'
        ' font-family="sans-serif" font-size="14" fill="#222">',
        f'<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>',
        text(12, 24, title, 'font-weight="bold" font-size="16"'),
        text(12, 44, "Rapfi 0.43 has its classical evaluation, not its networks", 'fill="#555"'),
    ]
    for elo in range(low, high + 1, STEP):
        color = "#ddd" if elo else "#222"
        parts.append(f'<path d="M{x(elo):.0f} {TOP}V{bottom}" stroke="{color}"/>')
        parts.append(text(x(elo), bottom + 20, str(elo), 'text-anchor="middle"'))
    for at, (peer, terms, elo, error) in enumerate(rows):
        y, color = TOP + ROW * at + ROW // 2, COLORS[peer]
        parts += [
            text(12, y + 5, f"{peer}, {terms}", 'text-anchor="start"'),
            f'<path d="M{x(elo - error):.0f} {y}H{x(elo + error):.0f}" stroke="{color}"'
            f' stroke-width="3"/><circle cx="{x(elo):.0f}" cy="{y}" r="5" fill="{color}"/>',
            text(WIDTH - 12, y + 5, f"{elo:+}", 'text-anchor="end"'),
        ]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    section = (DOCS / "benchmarks.md").read_text().split("\n## Strength")[1].split("\n## ")[0]
    table = section[section.index("\n|") :].split("\n\n")[0]
    rows = re.findall(r"(?m)^\| (.+?) \| (.+?) \|.* ([-+]\d+) ± (\d+) \|$", table)
    svg = draw([(peer, terms, int(elo), int(error)) for peer, terms, elo, error in rows])
    (DOCS / "strength.svg").write_text(svg)


if __name__ == "__main__":
    main()
