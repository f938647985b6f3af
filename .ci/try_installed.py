"""Use an installed Red-Handed as a family would. Give it a clip of one theft."""

import importlib.util
import json
import re
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

from websockets.sync.client import connect

COMMAND = Path(sys.executable).with_name("redhanded")
PATIENCE_S = 300


def redhanded(*arguments: str) -> str:
    done = subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", timeout=PATIENCE_S)
    assert done.returncode == 0 and not re.search("Traceback|Warning", done.stderr), done.stderr
    return done.stdout


def referee(clip: str) -> None:
    lines = redhanded("play", "--source", clip, "--players", "Ana,Bo", "--port", "none", "--headless", "--json")
    calls = [(event["player"], event["verdict"]) for event in map(json.loads, lines.splitlines()) if is_grab(event)]
    assert calls == [("Ana", "theft")], lines
    redhanded("review", "last", "--no-second-look", "--out", "report.html")
    assert "data:video/mp4" in Path("report.html").read_text(encoding="utf-8")


def is_grab(event: dict[str, object]) -> bool:
    return event["event"] == "grab"


def serve_the_page() -> None:
    arguments = ["demo", "--no-browser", "--http-port", "0", "--port", "none", "--language", "ro"]
    with subprocess.Popen(
        [COMMAND, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # A shell starts its background jobs deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as demo:
        try:
            said = ""
            while not (address := re.search(r"127\.0\.0\.1:\d+", said)):
                said += (line := demo.stdout.readline())
                assert line, said
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://{address[0]}/") as page:
                assert b"<title>Red-Handed</title>" in page.read()
            with connect(
                f"ws://{address[0]}/ws/state", origin=f"http://{address[0]}", open_timeout=PATIENCE_S
            ) as state:
                assert json.loads(state.recv(PATIENCE_S))
            demo.send_signal(signal.SIGINT)
            said += demo.communicate(timeout=PATIENCE_S)[0]
        finally:
            demo.kill()
    assert demo.returncode == 0 and "Traceback" not in said, said


assert not importlib.util.find_spec("torch"), "playing must not need PyTorch"
assert "--source" in redhanded("play", "--help")
referee(sys.argv[1])
serve_the_page()
redhanded("print", "--guide")
print("It refereed the clip, reviewed it, served the page and printed.")
