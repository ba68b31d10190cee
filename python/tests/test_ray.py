"""A real cluster of two nodes, each with one core."""

import signal
import socket
import tempfile
import time
from pathlib import Path

import pytest
import ray
from ray.cluster_utils import Cluster
from support import answer, finish, last_object, start

import narabe.ray
from narabe import Game, InputError
from narabe._cluster import without_api_server

# Ray would wait some 20 s before it believes that a node is dead.
IMPATIENT = {
    "health_check_initial_delay_ms": 0,
    "health_check_period_ms": 500,
    "health_check_failure_threshold": 4,
}
NODE = {"num_cpus": 1, "object_store_memory": 100_000_000}
# The frames before the games: the rules, and the settings.
HEADINGS = 2


@pytest.fixture(scope="module")
def cluster():
    head = {**NODE, "include_dashboard": False, "_system_config": IMPATIENT}
    with without_api_server():
        cluster = Cluster(initialize_head=True, connect=True, head_node_args=head)
    yield cluster
    ray.shutdown()
    cluster.shutdown()


def wait_until(condition, driver):
    deadline = time.monotonic() + 120
    while not condition():
        assert driver.poll() is None, finish(driver)
        assert time.monotonic() < deadline
        time.sleep(0.02)


def lose_a_node(cluster, arguments, has_results):
    """Starts a driver, and kills the second node while it has a task."""
    node = cluster.add_node(**NODE)
    driver = start(f"{arguments} --json --ray {cluster.address}")
    wait_until(lambda: has_results() and "CPU" not in ray.available_resources(), driver)
    cluster.remove_node(node, allow_graceful=False)
    return driver


def frames(name):
    data, found = Path(name).read_bytes()[12:] if Path(name).exists() else b"", []
    while data:
        length = 8 + int.from_bytes(data[:2], "little")
        found, data = [*found, data[:length]], data[length:]
    return sorted(found)


@pytest.mark.slow
def test_self_play_outlives_a_node_and_gives_each_game_once(cluster):
    terms = "selfplay --rules renju --games 100 --nodes 1000 --seed 3"
    driver = lose_a_node(
        cluster, f"{terms} -o ray.games", lambda: len(frames("ray.games")) > HEADINGS
    )
    assert answer(f"{terms} -o native.games") == last_object(driver)
    assert (
        frames("ray.games") == frames("native.games") and len(frames("ray.games")) == HEADINGS + 100
    )


@pytest.mark.slow
def test_self_play_goes_on_after_its_driver_is_killed(cluster):
    terms = "selfplay --games 60 --nodes 4000"
    driver = start(f"{terms} -o ray.games --ray {cluster.address}")
    wait_until(lambda: len(frames("ray.games")) > HEADINGS, driver)
    driver.kill()
    assert finish(driver)[0] == -signal.SIGKILL and len(frames("ray.games")) < HEADINGS + 60
    totals = narabe.ray.selfplay("ray.games", games=60, nodes=4000)
    assert totals == answer(f"{terms} -o native.games")
    assert frames("ray.games") == frames("native.games")


def games(name):
    return sorted(Path(name).read_text().splitlines()) if Path(name).exists() else []


@pytest.mark.slow
def test_a_match_outlives_a_node_and_a_stop(cluster):
    finish(start("openings --count 12 --nodes 500 -o openings.txt"))
    engines = ["nodes=6000 narabe", "name=weak nodes=2000 narabe"]
    terms = (
        f"match --engine '{engines[0]}' --engine '{engines[1]}' --openings openings.txt --games 24"
    )
    driver = lose_a_node(cluster, f"{terms} -o ray.sgf", lambda: games("ray.sgf"))
    driver.send_signal(signal.SIGINT)
    finish(driver)
    before = len(games("ray.sgf"))
    assert 0 < before < 24

    resumed = f"{terms} -o ray.sgf --resume"
    result = last_object(lose_a_node(cluster, resumed, lambda: len(games("ray.sgf")) > before))
    native = answer(f"{terms} -o native.sgf")
    assert result["games"] == 24 and result["pentanomial"] == native["pentanomial"]
    played = [
        sorted(game.moves for game in narabe.read(name)) for name in ["ray.sgf", "native.sgf"]
    ]
    assert played[0] == played[1]
    flags = {"openings": "openings.txt", "games": 24, "output": "ray.sgf", "resume": True}
    assert narabe.ray.match(engines, **flags)["elo"] == native["elo"]


@pytest.mark.slow
def test_a_split_proof_outlives_a_node_and_a_stop_and_is_valid(cluster):
    def parts():
        return {path: path.stat().st_mtime_ns for path in Path("win.proof.jobs").glob("*.proof")}

    terms = "solve 'h8 m13' --rules freestyle --jobs 40 --memory 256M --proof win.proof"
    driver = lose_a_node(cluster, terms, parts)
    driver.kill()
    finish(driver)
    kept = parts()
    assert kept and not Path("win.proof").exists()

    driver = lose_a_node(cluster, terms, lambda: len(parts()) > len(kept))
    assert kept.items() <= parts().items()
    assert last_object(driver)["result"] == "win" and not Path("win.proof.jobs").exists()
    checked = answer("verify win.proof")
    assert (checked["valid"], checked["position"], checked["result"]) == (True, "h8 m13", "win")


def test_a_job_that_runs_out_of_nodes_proves_nothing(cluster):
    game = Game("h8 i9", "renju", 13)
    assert narabe.ray.solve(game, "none.proof", jobs=1, nodes=100)["result"] == "unknown"
    assert not list(Path().iterdir())


def test_a_job_reserves_its_memory(cluster):
    def reserved():
        return ray.cluster_resources()["memory"] - ray.available_resources().get("memory", 0)

    terms = "solve 'h8 i9' --rules renju --size 13 --jobs 1 --memory 256M --proof none.proof"
    driver = start(f"{terms} --ray {cluster.address}")
    wait_until(lambda: reserved() >= 255 << 20, driver)
    driver.send_signal(signal.SIGINT)
    finish(driver)


def test_a_local_ray_is_the_default_and_has_no_server_that_would_probe_clouds(monkeypatch):
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        assert answer("selfplay --games 3 --nodes 100 -o local.games --ray")["games"] == 3
        logs = {path.name for path in Path(folder, "ray/session_latest/logs").iterdir()}
    assert "raylet.out" in logs and not logs & {"dashboard.log", "dashboard.out", "dashboard.err"}


def test_a_bad_address_is_refused_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(InputError, match=f"--ray: no cluster at {closed}: Connection refused"):
            narabe.ray.selfplay("a.games", address=closed)
    with pytest.raises(InputError, match="--ray: nowhere: give an address such as"):
        narabe.ray.selfplay("a.games", address="nowhere")


@pytest.mark.slow
def test_a_book_grows_on_the_cluster(cluster):
    terms = "h8 h9 j10 --rules renju --db book.db"
    grown = answer(f"book grow {terms} --nodes 5000 --positions 12 --ray {cluster.address}")
    assert grown["added"] >= 12 and answer(f"book show {terms}")["moves"]
