"""The Ray end of `--ray`. The command makes the tasks and keeps the results; Ray does the rest."""

import logging
import os
import socket
import sys
import time
from contextlib import AbstractContextManager
from unittest.mock import patch
from urllib.parse import urlsplit

from . import _narabe
from ._programs import COMMAND

os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
try:
    import ray
except ModuleNotFoundError as error:
    raise ImportError("Ray is not installed: pip install 'narabe[ray]'") from error

# A task that outlives so many workers is more likely their killer than unlucky.
RETRIES = 10
TASKS_A_WORKER = 3
SECONDS_TO_CONNECT = 10
SECONDS_BETWEEN_COUNTS = 2


def without_api_server() -> AbstractContextManager[object]:
    """Within this, a Ray head starts without its API server.

    Tasks do not need that server, and it probes the metadata addresses of three clouds even with
    usage statistics and the dashboard off. Ray has no setting to leave it out.
    """
    return patch("ray._private.node.Node.start_api_server")


def work(job: bytes, task: str) -> bytes:
    return _narabe.work(COMMAND, job, task)


class Pool:
    """A cluster's workers, lent to one job whose tasks each need so many cores and bytes."""

    def __init__(self, address: str, job: bytes, cores: int, memory: int) -> None:
        # Standard output is for the command's results, which do not pass through Python.
        sys.stdout = sys.stderr
        address = address or os.environ.get("RAY_ADDRESS") or "local"
        check_reachable(address)
        with without_api_server():
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        self._cores = cores
        self._memory = memory
        self._work = ray.remote(num_cpus=cores, max_retries=RETRIES)(work)
        self._job = ray.put(job)
        self._pending: dict[ray.ObjectRef[bytes], str] = {}
        self._count_workers()
        if self._workers == 0 and address == "local":
            self.close()
            raise ValueError(f"a task needs {cores} cores, and this machine has fewer")
        if self._workers == 0:
            print(f"note: waiting for a node with {cores} core(s) to join", file=sys.stderr)
        elif self._reserved < memory:
            print(
                f"note: a task may use {memory >> 20} MiB, but no node has more than"
                f" {self._reserved >> 20} MiB; a lower --memory is safer",
                file=sys.stderr,
            )

    def has_room(self) -> bool:
        """Enough tasks wait that no worker does, but not so many that they fill the memory."""
        if time.monotonic() > self._counted_at + SECONDS_BETWEEN_COUNTS:
            self._count_workers()
        return len(self._pending) < TASKS_A_WORKER * (self._workers + 1)

    def submit(self, task: str) -> None:
        work = self._work.options(memory=self._reserved)
        self._pending[work.remote(self._job, task)] = task

    def collect(self) -> tuple[str, bytes] | None:
        ready, _ = ray.wait(list(self._pending), timeout=0.2)
        if not ready:
            return None
        try:
            return self._pending.pop(ready[0]), ray.get(ready[0])
        except ray.exceptions.RayTaskError as error:
            raise RuntimeError(f"a worker failed: {error.cause}") from None

    def close(self) -> None:
        for reference in self._pending:
            ray.cancel(reference)
        ray.shutdown()

    def _count_workers(self) -> None:
        alive = (node["Resources"] for node in ray.nodes() if node["Alive"])
        nodes = [
            (int(has.get("CPU", 0)) // self._cores, int(has.get("memory", 0))) for has in alive
        ]
        # A task that reserves more than any node has would never run, so it takes the largest.
        largest = max((memory for slots, memory in nodes if slots), default=self._memory)
        self._reserved = min(self._memory, largest)
        self._workers = sum(
            min(slots, memory // self._reserved) if self._reserved else slots
            for slots, memory in nodes
        )
        self._counted_at = time.monotonic()


def check_reachable(address: str) -> None:
    """Ray itself would try for minutes."""
    if address in ("local", "auto"):
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host, port = None, None
    if not host or not port:
        raise ValueError(f"{address}: give an address such as 10.0.0.5:6379, or auto")
    try:
        socket.create_connection((host, port), SECONDS_TO_CONNECT).close()
    except OSError as error:
        raise ConnectionError(f"no cluster at {address}: {error.strerror or error}") from None
