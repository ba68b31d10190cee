"""What a review makes of a game."""

from dataclasses import dataclass

from ._types import Color


@dataclass(frozen=True)
class ReviewedMove:
    """One move, or a step of an opening protocol. Win rates are those of the player who acted.

    Attributes:
        number: From 1.
        point: The stone, `"pass"`, or the step.
        color: Whose it is.
        verdict: Such as `"good"` or `"blunder"`.
        win_rate: After the move.
        best: The best move.
        best_win_rate: After that.
        missed: The solver's line for the win that the move let go; else empty.
        allows: The solver's line for the opponent's win after the move; else empty.
        player: The colour that whoever acted came to hold.
        explanation: What is wrong with a fault, or with the move that decided the game.
    """

    number: int
    point: str
    color: Color
    verdict: str
    win_rate: float
    best: str
    best_win_rate: float
    missed: list[str]
    allows: list[str]
    player: Color
    explanation: str | None


@dataclass(frozen=True)
class Review:
    """A whole game.

    Attributes:
        moves: In order.
        accuracy: Of each colour, from 0 to 100; `None` if it never had a choice.
        steps: Those of an opening protocol that lay no stone.
        decided_at: The number of the move that lost the game for good, if one is proved to have.
    """

    moves: list[ReviewedMove]
    accuracy: dict[Color, float | None]
    steps: list[ReviewedMove]
    decided_at: int | None
