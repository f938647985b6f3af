"""Every test gets a data directory of its own, and Hypothesis tries the same cases on every run."""

import pytest
from hypothesis import HealthCheck, settings

from tests.support.board import board  # noqa: F401 (a fixture)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _home_of_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REDHANDED_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REDHANDED_HOME", str(folder))
    return folder
