"""Reading and writing the files that players have."""

import warnings
from collections.abc import Iterable

from . import _narabe
from ._narabe import Game, Record, Rules
from ._types import Path, Size


class RecordWarning(UserWarning):
    """Something in a file was odd or was skipped, or a format drops part of a record."""


def read(
    path: Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    rules: Rules | str | None = None,
    size: Size | None = None,
    opening: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """Every game of a file, or of a zip archive of files.

    Args:
        path: The file.
        format: `sgf`, `moves`, `playok`, `psq`, `rec`, `lib`, `rif`, `sav`, `pos`, `pente`
            or `contest`; by default, it is told from the content.
        encoding: Such as `gbk` or `cp1251`; by default, it is detected.
        rules: Overrides the file's rule set.
        size: The board, for a file that states none.
        opening: The protocol, for a list of moves that has its steps.
        skip_bad: Warn of a bad game and keep the rest, in place of raising.

    Raises:
        InputError: For a bad game, by its place and its cause.
    """
    hints = (format, encoding, rules, size, opening)
    records, remarks = _narabe.read_records(path, hints, skip_bad)
    _warn(remarks)
    return records


def parse(
    data: str | bytes,
    *,
    format: str | None = None,
    encoding: str | None = None,
    rules: Rules | str | None = None,
    size: Size | None = None,
    opening: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """The same as `read`, for a file's text or bytes."""
    if isinstance(data, str):
        data, encoding = data.encode(), "utf-8"
    hints = (format, encoding, rules, size, opening)
    records, remarks = _narabe.parse_records(data, hints, skip_bad)
    _warn(remarks)
    return records


def write(
    records: Record | Game | Iterable[Record | Game],
    path: Path,
    *,
    format: str | None = None,
    overwrite: bool = False,
) -> None:
    """Writes games to one file, and gives a `RecordWarning` for whatever its format drops.

    The file is whole or as it was, whatever happens.

    Args:
        records: One game or several.
        path: The file.
        format: One of those that `read` takes; by default, the one that the name tells.
        overwrite: Replace the file if it exists.

    Raises:
        InputError: If the format cannot hold a game at all.
        FileExistsError: If the file exists, and `overwrite` is not set.
    """
    games = [records] if isinstance(records, Record | Game | str) else records
    whole = [game if isinstance(game, Record) else Record(game) for game in games]
    losses = _narabe.write_records(whole, path, format, overwrite)
    _warn(f"{path}: dropped, since the format cannot hold it in full: {loss}" for loss in losses)


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, RecordWarning, stacklevel=3)
