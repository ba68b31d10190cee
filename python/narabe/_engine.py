"""The engine, and what it finds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ._narabe import Game, Record, Searcher
from ._review import Review, ReviewedMove
from ._types import Memory, Path, Place, Time

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Fifth:
    """A 5th move on offer, with its `win_rate` and `mate` for Black."""

    point: str
    win_rate: float
    mate: int | None


@dataclass(frozen=True)
class Line:
    """A move or a step of the opening protocol, its score for the player who must act, and the
    play that is expected after it.

    Attributes:
        best: The next stone or step, such as `"h8"` or `"black"`.
        turn: All that the player does: two stones in Connect6, or every offer.
        win_rate: From 0 to 1; a draw counts half. It counts every swap and offer still to come.
        mate: The stones of both sides to a forced end, negative when losing; else `None`.
        pv: The turn, and the moves that are expected after it.
        fifths: The 5th moves that the step offers, best first.
    """

    best: str
    turn: list[str]
    win_rate: float
    mate: int | None
    pv: list[str]
    fifths: list[Fifth] = field(default_factory=list, kw_only=True, repr=False)


@dataclass(frozen=True)
class Analysis(Line):
    """The best `Line`, and the work that found it.

    Attributes:
        depth: The last depth that was searched to its end.
        nodes: The moves that the search made on the board.
        seconds: The time that it took.
        lines: The best `multipv` lines, best first.
    """

    depth: int
    nodes: int
    seconds: float
    lines: list[Line] = field(repr=False)


class Prediction(NamedTuple):
    """What the network says of some games. Each array has a row for each game.

    Attributes:
        policy: `(games, actions)`, with the actions of `narabe.batch`. A row adds up to 1, or is
            all 0 if the game is over.
        value: The win rate of the side to move, from 0 to 1; a draw counts half.
    """

    policy: "NDArray[np.float32]"
    value: "NDArray[np.float32]"


class Engine:
    """Searches positions of any rule set, one at a time.

    A search ends at the first of its limits: `time` (seconds, a `timedelta`, or text such as
    `"500ms"`), `nodes` and `depth`. With none it takes 5 s. It releases the GIL, and Ctrl-C
    ends it with `KeyboardInterrupt`.

    Args:
        threads: How many threads search.
        memory: The most to use, in bytes or such as `"512M"`. By default, what the limits can
            use, up to 256M.
        weights: A network's file, or `"bootstrap"` for the hand-written evaluation.
    """

    def __init__(
        self, *, threads: int = 1, memory: Memory | None = None, weights: Path | None = None
    ) -> None:
        self._searcher = Searcher(threads, memory, weights)

    def analyze(
        self,
        game: Game | str,
        *,
        time: Time | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        multipv: int = 1,
        moves: Iterable[Place] | None = None,
        seed: int = 0,
    ) -> Analysis:
        """Finds the best `multipv` moves, among `moves` if they are given.

        Within an opening protocol it ranks the steps on offer, and the seed varies the positions
        that it proposes.

        It remembers nothing of earlier searches, so with one thread and no `time` its answer
        depends on the position alone.

        Raises:
            InputError: If the game is over, or one of `moves` cannot be played.
        """
        if isinstance(moves, str):
            moves = [moves]
        only = None if moves is None else list(moves)
        limits = (time, nodes, depth)
        found, depth, nodes, seconds = self._searcher.analyze(
            game, limits, multipv, only, seed % 2**64
        )
        lines = [
            Line(turn[0], turn, win_rate, mate, pv, fifths=[Fifth(*fifth) for fifth in fifths])
            for turn, win_rate, mate, pv, fifths in found
        ]
        return Analysis(**vars(lines[0]), depth=depth, nodes=nodes, seconds=seconds, lines=lines)

    def play(
        self,
        game: Game | str,
        *,
        time: Time | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        level: int = 8,
        seed: int = 0,
    ) -> list[str]:
        """What the player who must act does next: a turn, or steps of the opening protocol.

        `game.push(*engine.play(game))` plays it. The levels are the app's, from 1, a beginner,
        to 8, full strength. The seed varies the lower levels and the openings that it proposes.

        Raises:
            InputError: If the game is over.
        """
        return self._searcher.play(game, (time, nodes, depth), level, seed % 2**64)

    def evaluate(self, games: Iterable[Game | str]) -> Prediction:
        """The network's policy and value for games of one rule set and board, with no search.

        It sees them as the search does. The policy covers the moves that threats on the board
        call for, or else the legal points near a stone. Threats that decide the game give a value
        of 0 or 1, and forced blocks are played before the network is asked.

        Raises:
            InputError: If there is no game, the rules differ, or an opening protocol is not over.
        """
        # Not at the top: the commands start through this package, and NumPy is slow to load.
        import numpy as np

        if isinstance(games, Game | str):
            games = [games]
        batch = list(games)
        policy, value = self._searcher.evaluate(batch)
        return Prediction(
            np.frombuffer(policy, np.float32).reshape(len(batch), -1),
            np.frombuffer(value, np.float32),
        )

    def review(
        self,
        game: Record | Game | str,
        *,
        time: Time | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> Review:
        """Grades every move of a game's main line, as `narabe review` does.

        The limits are for each search; with none, it takes 200,000 nodes.
        """
        record = game if isinstance(game, Record) else Record(game)
        moves, steps, (black, white), decided_at = self._searcher.review(
            record, (time, nodes, depth)
        )
        return Review(
            [ReviewedMove(*move) for move in moves],
            {"black": black, "white": white},
            [ReviewedMove(*step) for step in steps],
            decided_at,
        )
