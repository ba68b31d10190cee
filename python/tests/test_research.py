import random

import numpy as np
import pytest
from support import BLUNDER, RULE_SETS, answer

from narabe import Engine, Game, InputError, selfplay
from narabe.batch import BatchEnv


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_policy_is_a_distribution_over_legal_actions(rules):
    batch = BatchEnv(8, rules, None if ":" in rules or rules == "connect4" else 7, seed=1)
    engine = Engine()
    for _ in range(40):
        step = batch.step(batch.sample())
        policy, value = engine.evaluate(batch.game(index) for index in range(8))
        assert policy.shape == step.action_mask.shape
        assert not policy[~step.action_mask].any()
        assert np.allclose(policy.sum(axis=1), 1, atol=1e-5)
        assert ((value >= 0) & (value <= 1)).all()


def test_threats_and_results_are_exact():
    three, four = "h8 a1 i8 a3 j8 a5", "h8 g8 i8 a3 j8 a5 k8"
    games = [three, four, f"{three} k8", f"{three} k8 l8 g8", f"{four} l8"]
    policy, value = Engine().evaluate(games)
    moves = BatchEnv(1).moves
    assert moves[policy[0].argmax()] in ("g8", "k8")
    assert policy[1, moves.index("l8")] == 1
    assert value[[0, 2, 3]].tolist() == [1, 0, 0]
    assert not policy[3].any()
    assert value[1] == pytest.approx(1 - value[4], abs=1e-6)


def test_the_network_leans_the_way_that_the_search_does():
    moves = BLUNDER.split()
    games = [" ".join(moves[:count]) for count in range(3, 15)]
    engine = Engine()
    policy, value = engine.evaluate(games)
    searched = [engine.analyze(game, nodes=3000) for game in games]
    assert np.corrcoef(value, [each.win_rate for each in searched])[0, 1] > 0.8
    actions = [BatchEnv(1).moves.index(each.best) for each in searched]
    assert policy[range(len(games)), actions].mean() > 0.15


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([], "at least one"),
        (["h8", Game("h8", "renju")], r"games\[1\]: its rules"),
        ([Game("h8 h9 j10", opening="swap2")], "opening protocol"),
    ],
)
def test_a_batch_that_has_no_arrays_is_refused(games, cause):
    with pytest.raises(InputError, match=cause):
        Engine().evaluate(games)


def test_a_key_names_the_position_and_not_the_way_there():
    game = Game("h8 i9 j8 c3")
    mirrored = Game("h8 g9 f8 m3")
    assert game.key == Game("j8 c3 h8 i9").key != mirrored.key
    assert game.canonical_key == mirrored.canonical_key
    assert game.key != Game("h8 i9 j8 c3", "renju").key
    assert Game("h8 h9 j10").key != Game("h8 h9 j10", opening="swap2").key
    legal = Game("h8 a1 i8 o15 j8 o1 j9 a15 j10", "renju")
    assert legal.key != Game("h8 a1 i8 o15 j9 o1 j10 a15 j8", "renju").key


def test_keys_count_the_positions_of_noughts_and_crosses():
    games, seen, classes = [Game(rules="mnk:3,3,3")], set(), set()
    while games:
        game = games.pop()
        if game.key not in seen:
            seen.add(game.key)
            classes.add(game.canonical_key)
            for move in game.legal_moves:
                games.append(game.copy())
                games[-1].push(move)
    assert (len(seen), len(classes)) == (5478, 765)


def test_a_file_of_games_reads_as_it_was_played(tmp_path):
    path = tmp_path / "renju.games"
    answer(f"selfplay --rules renju --games 3 --nodes 200 --threads 1 -o {path}")
    tally = answer(f"selfplay --rules renju --games 5 --nodes 300 --threads 1 -o {path}")
    games = selfplay.read(path)
    assert [game.settings["nodes"] for game in games] == ["200"] * 3 + ["300"] * 2
    assert [game.number for game in games[-2:]] == [3, 4]
    assert sum(game.result == 1 for game in games) == tally["black_wins"]
    positions = [each for game in games for each in game.positions()]
    assert len(positions) == tally["positions"]
    assert any(len(turn.alternatives) == 2 for _, turn in positions)
    for game, turn in positions:
        assert game.to_move == turn.color
        assert all(game.is_legal(move) for move, _ in turn.alternatives)
    with pytest.raises(IndexError):
        games[5]


def test_another_file_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError):
        selfplay.read(tmp_path / "none")
    (tmp_path / "noise").write_bytes(random.Random(1).randbytes(100))
    with pytest.raises(InputError, match="noise: byte 0: not a file of narabe self-play games"):
        selfplay.read(tmp_path / "noise")
