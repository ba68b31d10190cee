"""The tests run against the installed package, each in a folder of its own."""

import os
import signal
import sysconfig

import pytest

os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
# Ray makes its workers nice, and they would starve beside other tests.
os.environ.update(RAY_worker_niceness="0")
os.environ.pop("RAY_ADDRESS", None)
# A shell's background job ignores Ctrl-C, and so would the commands that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
