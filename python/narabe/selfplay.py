"""The files of games that `narabe selfplay` writes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, overload

from ._narabe import Game, Rules, SelfPlayFile
from ._types import Color, Path

__all__ = ["Games", "SelfPlayGame", "Turn", "read"]


class Turn(NamedTuple):
    """A stone, and what the search made of the position before it.

    Attributes:
        move: The point.
        color: The mover.
        origin: Part of the opening, the search's best move, or a random one in its place.
        win_rate: The search's, for the mover; exactly 0 or 1 if the game is decided. `None` in
            the opening.
        alternatives: The search's best moves that were not played, each with its win rate.
    """

    move: str
    color: Color
    origin: Literal["opening", "best", "random"]
    win_rate: float | None
    alternatives: list[tuple[str, float]]


@dataclass(frozen=True)
class SelfPlayGame:
    """One game.

    Attributes:
        rules: The rule set, with its board.
        number: With the settings, it decides all of the game.
        settings: `network`, `nodes`, `multipv`, `opening` and `seed`; none in a file of 0.1.
        result: For Black: 1, 0, or 0.5 for a draw. A game stops as soon as its end is found.
        turns: Every stone, from the empty board on.
    """

    rules: Rules
    number: int
    settings: dict[str, str]
    result: float
    turns: list[Turn] = field(repr=False)

    def positions(self) -> Iterator[tuple[Game, Turn]]:
        """Each searched turn, with the position before it."""
        game = Game(rules=self.rules)
        for turn in self.turns:
            if turn.origin != "opening":
                yield game.copy(), turn
            game.push(turn.move)


class Games(Sequence[SelfPlayGame]):
    """A file's games. Each becomes a Python object only when it is asked for.

    Attributes:
        rules: The rule set of all of them, with its board.
    """

    def __init__(self, file: SelfPlayFile) -> None:
        self._file = file
        self.rules = file.rules

    def __len__(self) -> int:
        return len(self._file)

    @overload
    def __getitem__(self, index: int) -> SelfPlayGame: ...
    @overload
    def __getitem__(self, index: slice) -> list[SelfPlayGame]: ...
    def __getitem__(self, index: int | slice) -> SelfPlayGame | list[SelfPlayGame]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        number, text, result, turns = self._file.game(range(len(self))[index])
        pairs = (word.partition("=") for word in (text or "").split())
        settings = {name: value for name, _, value in pairs}
        return SelfPlayGame(self.rules, number, settings, result, [Turn(*turn) for turn in turns])


def read(path: Path) -> Games:
    """The games of a file, up to the last whole one if it is still being written.

    Raises:
        InputError: If it is damaged, or is another kind of file.
    """
    return Games(SelfPlayFile(path))
