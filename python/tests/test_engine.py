import signal
import threading
import time
from datetime import timedelta
from pathlib import Path

import pytest
from support import BLUNDER, REPOSITORY, answer, finish, start

import narabe
from narabe import Engine, Game, IllegalMoveError, InputError, InvalidProofError, Proof

CONNECT6 = REPOSITORY / "crates/net/weights/connect6.net"


def test_an_analysis_is_the_commands_whatever_came_before():
    engine = Engine()
    engine.analyze("h8", nodes=500)
    found = engine.analyze(Game("h8 i9 i7", "renju"), nodes=5000, multipv=3)
    told = answer("analyze h8i9i7 --rules renju --nodes 5000 --multipv 3")
    fields = ["best", "win_rate", "mate", "pv", "depth", "nodes"]
    assert [getattr(found, field) for field in fields] == [told[field] for field in fields]
    assert [line.pv for line in found.lines] == [line["pv"] for line in told["lines"]]


def test_limits_take_their_usual_forms():
    for limit in [0.01, "10ms", timedelta(milliseconds=10)]:
        assert Engine(threads=2, memory="32M").analyze("h8", time=limit).nodes > 0
    assert Engine().analyze("h8", depth=2, moves=["a1", (1, 1)]).best in ("a1", "b2")
    assert Engine(weights="bootstrap").analyze("h8", depth=2, moves="a1").best == "a1"
    assert len(Engine().analyze(Game("j10", "connect6"), nodes=300).turn) == 2


@pytest.mark.parametrize(("rules", "opening"), [("renju", "taraguchi-10"), ("connect6", "none")])
def test_the_engine_plays_a_whole_game(rules, opening):
    game, engine = Game(rules=rules, opening=opening), Engine()
    while not game.is_over():
        game.push(*engine.play(game, nodes=1000, level=8 if game.actor == "A" else 1))
    assert game.winner


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Engine().analyze("h8", time=-1), InputError, "time: give a time"),
        (lambda: Engine().analyze("h8", time=float("nan")), InputError, "time: give a time"),
        (lambda: Engine().analyze("h8", nodes=-5), InputError, "nodes: give a number"),
        (lambda: Engine().analyze("h8", moves=[]), InputError, "moves: name at least one"),
        (lambda: Engine().analyze("h8", moves=["h8"]), IllegalMoveError, "h8: the point is taken"),
        (lambda: Engine().analyze(Game("a1", "mnk:1,1,1")), InputError, "the game is over"),
        (lambda: Engine().analyze(7), TypeError, "Game | str"),
        (lambda: Engine().play("h8", level=9), InputError, "level: "),
        (lambda: Engine(threads=999), InputError, "threads: give a number from 1 to 256"),
        (lambda: Engine(memory="1M"), InputError, "memory: too little memory"),
        (lambda: Engine(weights="none.net"), FileNotFoundError, "none.net"),
        (lambda: Engine(weights=__file__), InputError, "test_engine.py: "),
        (lambda: Engine(weights=CONNECT6).analyze("h8"), InputError, "has learnt connect6"),
        (lambda: Engine(weights=CONNECT6).evaluate([Game()]), InputError, "has learnt connect6"),
        (lambda: narabe.solve("h8", "guess"), InputError, "method: give vcf, vct or full"),
        (lambda: narabe.solve("h8", shortest=True), InputError, "shortest: it needs"),
        (lambda: narabe.solve(Game(rules="pente"), "vcf"), InputError, "not for pente"),
        (lambda: narabe.verify("none.proof"), FileNotFoundError, "none.proof"),
        (lambda: narabe.verify(__file__), InvalidProofError, "test_engine.py: not valid: "),
        (lambda: narabe.verify(None), InvalidProofError, "there is no proof"),
    ],
)
def test_a_bad_argument_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_each_result_of_a_solve():
    assert narabe.solve(BLUNDER, "vct").result == "win"
    assert narabe.solve(BLUNDER, "vcf").result == "none"
    assert narabe.solve("h8 a1 i8 a3 j8 a5 k8").result == "loss"
    assert narabe.verify(narabe.solve(Game(rules="mnk:3,3,3")).proof).winner is None
    unknown = narabe.solve(Game(rules="renju"), nodes=1000)
    assert (unknown.result, unknown.proof) == ("unknown", None)
    shortest = narabe.solve("h8 a1 i8 a3 j8 a5", "vcf", shortest=True)
    assert shortest.shortest and len(shortest.line) == 3


def test_proofs_pass_between_the_package_and_the_command():
    game = Game(BLUNDER, "freestyle")
    narabe.solve(game, "vct").proof.save("ours.proof")
    assert answer("verify ours.proof")["position"] == BLUNDER
    answer(f"solve '{BLUNDER}' --rules freestyle --method vct --proof theirs.proof")
    checked = narabe.verify(Path("theirs.proof"))
    assert (checked.game, checked.result, checked.winner) == (game, "win", "black")

    data = bytes(Proof.load("theirs.proof"))
    assert str(Proof(data)).startswith("Black wins freestyle on 15x15, from h8 g8")
    with pytest.raises(InvalidProofError, match="not valid: "):
        narabe.verify(data[:-1])
    with pytest.raises(InvalidProofError, match="not done after 1 moves"):
        narabe.verify(REPOSITORY / "proofs/standard-15.proof", nodes=1)


def test_a_proof_replaces_only_a_proof_unless_told_to():
    proof = narabe.solve(Game(BLUNDER, "freestyle"), "vct").proof
    Path("game.txt").write_text(BLUNDER)
    with pytest.raises(FileExistsError, match="is no proof; overwrite=True"):
        proof.save("game.txt")
    assert Path("game.txt").read_text() == BLUNDER
    proof.save("game.txt", overwrite=True)
    proof.save("game.txt")
    assert Path("game.txt").read_bytes() == bytes(proof)


LONG_CALLS = {
    "analyze": lambda: Engine().analyze("h8", time="1h"),
    "play": lambda: Engine().play(Game(rules="freestyle", opening="swap2"), time="1h"),
    "solve": lambda: narabe.solve(Game(rules="renju"), memory="256M"),
    "verify": lambda: narabe.verify(REPOSITORY / "proofs/freestyle-20.proof", threads=1),
}


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_lets_another_thread_run_and_obeys_its_ctrl_c(call):
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[call]()


def test_an_engine_takes_one_search_at_a_time():
    engine, first = Engine(), threading.Thread(target=lambda: engine.analyze("h8", time=1))
    first.start()
    time.sleep(0.3)
    with pytest.raises(RuntimeError, match="the engine is busy"):
        while first.is_alive():
            engine.analyze("h8", nodes=1)
    first.join()
    assert engine.analyze("h8", nodes=1).best


def test_the_command_keeps_its_best_move_at_ctrl_c():
    search = start("analyze h8 --time 1h")
    assert search.stdout.readline().startswith("depth")
    search.send_signal(signal.SIGINT)
    status, output, _ = finish(search)
    assert status == 0 and "Best move" in output


def test_the_command_is_its_own_engine_and_imports_nothing_from_the_folder():
    Path("signal.py").write_text("raise SystemExit(3)")
    result = answer("match --engine narabe --engine pbrain-narabe --games 2 --nodes 200")
    assert result["games"] == 2
    assert not any(engine["forfeits"] for engine in result["engines"])
    assert finish(start("--version"))[1] == f"narabe {narabe.__version__}\n"
