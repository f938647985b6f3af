"""What docs/architecture.md says of the source, beyond what `lint-imports` holds."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("firmware", "models", "redhanded", "rules", "tablesim", "vision")
FOR_TRAINING = ("torch", "ultralytics", "onnx", "onnxslim", "models.recipes", "tablesim.stills", "tablesim.unseen")

# Everything that `play` and `demo` load, with the models at work on the demo's first frames.
PLAY = """
import itertools, sys
import redhanded.cli, redhanded.page.server, redhanded.terminal.runner
from redhanded import GameSetup, Session
from redhanded.demo import FilmSource, demo_game
with Session(GameSetup(source=lambda: FilmSource(itertools.islice(demo_game(), 10)), port="none")) as session:
    session.wait()
print(*sys.modules)
"""


def test_no_two_classes_share_a_name():
    sources = [path.read_text(encoding="utf-8") for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []


def test_playing_loads_nothing_that_only_training_needs():
    done = subprocess.run([sys.executable, "-c", PLAY], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    loaded = set(done.stdout.split())
    assert "vision.watch.spotter" in loaded
    assert loaded.isdisjoint(FOR_TRAINING)
