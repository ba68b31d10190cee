"""Plays, analyses and proves Gomoku and its family.

>>> import narabe
>>> game = narabe.Game("h8 a1 i8 a3 j8 a5", "renju")
>>> narabe.Engine().analyze(game, nodes=1000).mate
3
>>> narabe.verify(narabe.solve(game).proof).winner
'black'

`narabe.env` and `narabe.batch` have environments for learning, `narabe.selfplay` reads training
games, and `narabe.ray` uses a cluster.
"""

from ._engine import Analysis, Engine, Fifth, Line, Prediction
from ._narabe import (
    VERSION,
    Game,
    IllegalMoveError,
    InputError,
    InvalidProofError,
    Node,
    Proof,
    Record,
    Rules,
)
from ._records import RecordWarning, parse, read, write
from ._review import Review, ReviewedMove
from ._solver import Solution, Verification, solve, verify

__version__ = VERSION
del VERSION

__all__ = [
    "Analysis",
    "Engine",
    "Fifth",
    "Game",
    "IllegalMoveError",
    "InputError",
    "InvalidProofError",
    "Line",
    "Node",
    "Prediction",
    "Proof",
    "Record",
    "RecordWarning",
    "Review",
    "ReviewedMove",
    "Rules",
    "Solution",
    "Verification",
    "parse",
    "read",
    "solve",
    "verify",
    "write",
]
