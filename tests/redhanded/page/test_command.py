"""The page as `redhanded demo` serves it."""

import json
import re
import signal
import subprocess
import sys

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.command import COMMAND
from tests.support.page import PATIENCE_S


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process on Windows.")
def test_the_demo_serves_its_game_until_ctrl_c():
    arguments = ["demo", "--no-browser", "--http-port", "0", "--port", "none", "--json", "--language", "ro"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments], encoding="utf-8", **pipes) as demo:
        try:
            url = next(found[0] for line in demo.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+/", line)))
            start = json.loads(demo.stdout.readline())
            with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_S) as http:
                assert "<title>Red-Handed</title>" in http.get("/").text
                assert http.get("/api/games").json()["games"] == [], "the demo is in nobody's history"
            with connect(url.replace("http", "ws") + "ws/state", proxy=None, open_timeout=PATIENCE_S) as state:
                assert json.loads(state.recv(PATIENCE_S))["game"]["players"] == start["players"]
            demo.send_signal(signal.SIGINT)
            _, said = demo.communicate(timeout=PATIENCE_S)
        finally:
            demo.kill()
    assert "Traceback" not in said
    assert "Ca să continui: redhanded play --resume" in said
