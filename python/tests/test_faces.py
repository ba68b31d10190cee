"""The same questions, asked through the command line, the app's socket and Python."""

import base64
import json
import subprocess

import pytest
from websockets.sync.client import connect

import narabe

NODES = 20_000
POSITIONS = [
    ("standard", "none", "h8 h9 i10"),
    ("renju", "none", "h8 a1 i8 a3 j8 a5"),
    ("connect6", "none", "j10 k10 k11"),
    ("standard", "swap2", "h8 h9 j10"),
    ("renju", "taraguchi-10", "h8 white h9 white h6 black h10"),
]


@pytest.fixture
def ask():
    """Makes one call on the socket of a server of its own."""
    command = ["narabe", "serve", "--no-open", "--port", "0", "--db", "library.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = server.stdout.readline().strip().replace("http", "ws", 1)
            with connect(link + "socket", proxy=None) as socket:

                def ask(call, **argument):
                    socket.send(json.dumps({"id": 1, "call": call, "with": argument}))
                    while True:
                        message = json.loads(socket.recv(timeout=120))
                        if "reply" in message or "problem" in message:
                            return message.get("reply", message)

                yield ask
        finally:
            server.kill()


def run(command, rules, opening, moves, *flags):
    words = [command, moves, "--rules", rules, "--opening", opening, "--json", *map(str, flags)]
    return subprocess.run(["narabe", *words], capture_output=True, text=True)


def position(rules, opening, moves):
    return {"terms": {"rules": rules, "size": "", "opening": opening}, "start": "", "moves": moves}


def points(stones):
    return [stone["point"] for stone in stones]


@pytest.mark.parametrize("asked", POSITIONS)
def test_analyse(ask, asked):
    rules, opening, moves = asked
    printed = json.loads(run("analyze", *asked, "--nodes", NODES, "--multipv", 2).stdout)
    game = narabe.Game(moves, rules, opening=opening)
    found = narabe.Engine().analyze(game, nodes=NODES, multipv=2)
    sent = ask("analyse", position=position(*asked), lines=2, only=[], distinct=False, nodes=NODES)

    wanted = [(line["pv"], line["win_rate"], line["mate"]) for line in printed["lines"]]
    assert [(line.pv, line.win_rate, line.mate) for line in found.lines] == wanted
    # The page keeps an offer by a click on its point.
    as_clicks = [([word.removeprefix("keep ") for word in pv], *rate) for pv, *rate in wanted]
    shown = [(points(line["moves"]), *line["rate"].values()) for line in sent["lines"]]
    assert shown == as_clicks
    assert len(wanted) == 2 and printed["nodes"] == found.nodes == sent["nodes"]


@pytest.mark.parametrize("opening", ["none", "swap2"])
def test_solve(ask, opening):
    moves = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5"
    asked = ("standard", opening, moves if opening == "none" else moves.replace("g7", "g7 black"))
    printed = json.loads(run("solve", *asked, "--method", "vct", "--proof", "a.proof").stdout)
    found = narabe.solve(narabe.Game(asked[2], opening=opening), "vct")
    sent = ask("solve", position=position(*asked), method="vct")

    assert printed["result"] == found.result == sent["result"] == "win"
    assert printed["line"] == found.line == points(sent["line"])
    downloaded = base64.b64decode(ask("proofFile", id=sent["proof"])["base64"])
    assert bytes(narabe.Proof.load("a.proof")) == bytes(found.proof) == downloaded
    assert narabe.verify(downloaded).winner == "black"


def test_a_swap_to_come_is_refused_alike(ask):
    asked = ("standard", "swap2", "h8 a1 i8")
    cause = ask("solve", position=position(*asked), method="full")["problem"]["message"]
    assert cause in run("solve", *asked).stderr
    with pytest.raises(narabe.InputError, match=cause):
        narabe.solve(narabe.Game(asked[2], opening="swap2"))


def test_review(ask):
    asked = ("standard", "none", "h8 b3 i8 b4 j8 b5 o15 b6")
    printed = json.loads(run("review", *asked, "--nodes", 50_000).stdout)
    found = narabe.Engine().review(asked[2], nodes=50_000)
    study = ask("review", source={"from": "position", "position": position(*asked)})
    sent = ask("study", source={"from": "study", "id": study}, node=None, version=0)["review"]

    verdicts = [move["verdict"] for move in printed["moves"]]
    assert verdicts == [move.verdict for move in found.moves]
    assert verdicts == [move["verdict"] for move in sent["moves"]] and verdicts[6] == "missed-win"
    assert printed["decided_at"] == found.decided_at == 7
    assert printed["accuracy"] == found.accuracy
    assert list(found.accuracy.values()) == pytest.approx(sent["accuracy"])
