import pytest


@pytest.fixture
def games(home):
    return home / "games"
