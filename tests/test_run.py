"""Getting started: `run.py`, the launchers, and libraries that the system lacks. Nothing is downloaded."""

import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import command

ROOT = Path(__file__).parents[1]
posix_only = pytest.mark.skipif(os.name == "nt", reason="it uses a POSIX shell")


@pytest.fixture
def run(tmp_path, monkeypatch):
    """A copy of run.py. It makes real virtual environments, but pip is a stand-in that notes its arguments."""
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.installs, run.started, run.online, really = [], [], True, run.succeeds

    def succeeds(*words, quiet=False):
        if words[1:3] == ("-m", "venv"):
            venv.create(run.VENV, clear="--clear" in words, symlinks=os.name != "nt")
            (next(run.VENV.rglob("site-packages")) / "pip.py").touch()
            return True
        if words[1:3] == ("-m", "pip"):
            run.installs.append(words)
            return run.online
        return really(*words, quiet=quiet)

    run.succeeds, run.TO_PLAY = succeeds, {}
    run.hand_over = lambda *words, cwd=None: run.started.append(words)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return run


def on_python(run, minor):
    run.sys = SimpleNamespace(**vars(sys) | {"version_info": (3, minor, 0)})


def test_it_installs_wheels_only_and_only_once(run):
    run.main(["demo"])
    run.main(["play"])
    assert ["--only-binary=:all:" in words for words in run.installs] == [True]
    assert run.started == [(run.PYTHON, "-m", "redhanded", "demo"), (run.PYTHON, "-m", "redhanded", "play")]


def interrupted(run):
    shutil.rmtree(run.VENV)
    run.online = False
    with pytest.raises(SystemExit):
        run.main(["demo"])
    run.online = True


def python_removed(run):
    run.PYTHON.unlink()


def pip_missing(run):
    next(run.VENV.rglob("pip.py")).unlink()


def other_python(run):
    on_python(run, 12 if sys.version_info.minor == 11 else 11)


@pytest.mark.parametrize("mishap", [interrupted, python_removed, pip_missing, other_python])
def test_a_venv_that_cannot_be_trusted_is_made_again(run, mishap):
    run.main(["demo"])
    mishap(run)
    (run.VENV / "leftover").touch()
    run.installs.clear()
    run.main(["demo"])
    assert len(run.installs) == 1 and run.PYTHON.exists() and not (run.VENV / "leftover").exists()


def test_an_update_that_fails_leaves_a_working_venv_alone(run):
    run.main(["demo"])
    (run.VENV / "own package").touch()
    (run.ROOT / "pyproject.toml").write_text("changed")
    run.online = False
    for _ in range(2):
        with pytest.raises(SystemExit, match="Check the internet"):
            run.main(["demo"])
    assert (run.VENV / "own package").exists()


@pytest.mark.parametrize("minor", [9, 40])
def test_a_python_without_wheels_is_told_which_ones_work(run, minor, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    on_python(run, minor)
    run.online = False
    with pytest.raises(SystemExit, match=rf"64-bit Python from 3\.11 to 3\.\d+, and this is 3\.{minor} "):
        run.main(["demo"])


@posix_only
@pytest.mark.parametrize("minor", [9, 40])
def test_such_a_python_hands_over_to_one_that_works(run, minor, monkeypatch, tmp_path):
    working = f"python3.{sys.version_info.minor}"
    (tmp_path / working).symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path))
    on_python(run, minor)
    run.main(["demo"])
    assert (run.installs, run.started) == ([], [(working, run.ROOT / "run.py", "demo")])


@posix_only
@pytest.mark.parametrize("name", ["play-linux.sh", "play-macos.command"])
def test_a_launcher_plays_from_any_folder_and_passes_on_a_failure(tmp_path, name):
    folder = tmp_path / "Jocuri și cărți"
    folder.mkdir()
    (folder / "run.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(3)")
    launcher = shutil.copy(ROOT / name, folder)
    done = subprocess.run(
        [launcher, "--mute"], cwd=tmp_path, env={"PATH": os.environ["PATH"]}, input="", capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (3, "play --mute\n")


@pytest.mark.parametrize(
    ("module", "failure", "advice"),
    [
        ("onnxruntime", "DLL load failed while importing onnxruntime_pybind11_state: Modulul nu există.", "Visual C++"),
        ("cv2", "DLL load failed while importing cv2: The specified module could not be found.", "Media Feature Pack"),
        ("cv2", "libGL.so.1: cannot open shared object file: No such file or directory", "libgl1"),
    ],
)
def test_a_library_that_the_system_lacks_gets_a_sentence(tmp_path, module, failure, advice):
    (tmp_path / f"{module}.py").write_text(f"raise ImportError({failure!r})", encoding="utf-8")
    done = command.run("read", "table.jpg", PYTHONPATH=os.pathsep.join([str(tmp_path), str(ROOT)]))
    (sentence,) = done.stderr.splitlines()
    assert done.returncode == 1 and advice in sentence
