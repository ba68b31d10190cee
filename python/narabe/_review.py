"""What a review makes of a game."""

from dataclasses import dataclass

from ._types import Color


@dataclass(frozen=True)
class ReviewedMove:
    """One move. Win rates are the mover's.

    Attributes:
        number: From 1.
        point: The stone, or `"pass"`.
        color: Whose it is.
        verdict: Such as `"good"` or `"blunder"`; `None` before the colours are settled.
        win_rate: After the move.
        best: The best move.
        best_win_rate: After that.
        missed: The solver's line for the win that the move let go; else empty.
        allows: The solver's line for the opponent's win after the move; else empty.
    """

    number: int
    point: str
    color: Color
    verdict: str | None
    win_rate: float
    best: str
    best_win_rate: float
    missed: list[str]
    allows: list[str]


@dataclass(frozen=True)
class Review:
    """A whole game.

    Attributes:
        moves: In order.
        accuracy: Of each colour, from 0 to 100; `None` if it never had a choice.
    """

    moves: list[ReviewedMove]
    accuracy: dict[Color, float | None]
