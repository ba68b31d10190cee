import pickle
import warnings
import zipfile
from datetime import date
from pathlib import Path

import pytest
from support import answer

import narabe
from narabe import Game, IllegalMoveError, InputError, Record, RecordWarning

FORMATS = ["sgf", "moves", "playok", "psq", "rec", "lib", "rif", "sav", "pos"]


def annotated(size=15):
    record = Record(Game("h8 i9 i7", "renju", size))
    record.tags.update(black="甲", white="=1+1", date=date(2020, 1, 2), round=3)
    record.result = "white-wins"
    first = record.root.variations[0]
    first.comment = "two\r\nlines ]"
    first.add_variation("h9", (8, 7)).marks = {"g7": "triangle", "J9": "A"}
    return record


def test_a_tree_is_built_saved_and_walked():
    record = annotated()
    narabe.write(record, "game.sgf")
    [again] = narabe.read("game.sgf")
    assert again == record == pickle.loads(pickle.dumps(record)) == narabe.parse(str(record))[0]
    assert again.tags == {"black": "甲", "white": "=1+1", "date": "2020-01-02", "round": "3"}
    assert [(node.move, node.color) for node in again.mainline()[:2]] == [
        ("h8", "black"),
        ("i9", "white"),
    ]
    first = again.mainline()[0]
    last = first.variations[1].variations[0]
    assert (first.comment, last.marks) == ("two\nlines ]", {"g7": "triangle", "j9": "A"})
    assert last.parent.parent == first and first.parent.parent is None
    assert last.game() == Game("h8 h9 i8", "renju") and again.game(2) == Game("h8 i9", "renju")
    assert "lines ]" in first._repr_svg_() and again._repr_svg_().startswith("<svg")
    told = answer("info game.sgf")
    assert (told["moves"], told["nodes"], told["result"]) == (again.moves, 5, again.result)


def test_a_variation_is_checked_and_added_once():
    record = annotated()
    assert record.root.add_variation("h8 h9").parent.move == "h8"
    with pytest.raises(IllegalMoveError, match=r"move 3 \(h8\): the point is taken"):
        record.root.add_variation("h8", "a1", "h8")
    assert record == annotated()


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_keeps_the_moves_and_warns_of_what_it_drops(format):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        narabe.write(annotated(20 if format == "rec" else 15), "game", format=format)
    assert bool(caught) == (format != "sgf")
    assert narabe.read("game", format=format)[0].moves == ["h8", "i9", "i7"]


def test_a_bad_game_raises_or_is_skipped():
    Path("games.txt").write_bytes("H8 I9 J9\r\nh8 a1 h8\r\nh8, g7, a1".encode("utf-16"))
    with pytest.raises(InputError, match="games.txt: .*line 2.*the point is taken"):
        narabe.read("games.txt")
    with pytest.warns(RecordWarning, match="skipped: games.txt"):
        records = narabe.read("games.txt", rules=narabe.Rules("renju", 13), skip_bad=True)
    assert [record.moves for record in records] == [["h8", "i9", "j9"], ["h8", "g7", "a1"]]
    assert records[0].rules == narabe.Rules("renju", 13)


def test_an_encoding_is_named_as_python_names_it():
    data = "(;GM[4]PB[김];B[hh])".encode("cp949")
    assert narabe.parse(data, encoding="cp949")[0].tags["black"] == "김"


def test_an_archive_is_read_without_its_other_files():
    with zipfile.ZipFile("games.zip", "w") as archive:
        archive.writestr("a.sgf", str(annotated()))
        archive.writestr("photo.png", Game().png(width=20))
    assert narabe.read("games.zip") == narabe.parse(Path("games.zip").read_bytes()) == [annotated()]


def test_a_file_is_replaced_only_on_request_and_only_whole():
    narabe.write([Game("h8"), Game("a1")], "games.sgf")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        narabe.write(Game(), "games.sgf")
    with pytest.raises(InputError, match="record 2: .*a file has only one"):
        narabe.write([Game("h8"), Game("a1")], "games.sgf", format="pos", overwrite=True)
    assert len(narabe.read("games.sgf")) == 2
    narabe.write(Game("b2"), "games.sgf", overwrite=True)
    assert [record.moves for record in narabe.read("games.sgf")] == [["b2"]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: narabe.read("none.sgf"), FileNotFoundError, "none.sgf"),
        (lambda: narabe.read("."), IsADirectoryError, "directory"),
        (lambda: narabe.parse(""), InputError, "data: "),
        (lambda: narabe.parse("h8", format="doc"), InputError, "format: "),
        (lambda: narabe.write(Game(), "game.doc"), InputError, "the name tells no format"),
        (lambda: narabe.write(Game(), "none/game.sgf"), FileNotFoundError, "none/game.sgf"),
        (lambda: narabe.write([], "game.sgf"), InputError, "there is none to write"),
        (lambda: setattr(Record(), "result", "1-0"), InputError, "result: give"),
        (lambda: setattr(Record().root, "marks", {"z1": "A"}), InputError, "z1: .* off the"),
    ],
)
def test_a_bad_argument_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
