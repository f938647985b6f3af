"""Slow work is not queued, and does not outlive the page."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from redhanded.page.chores import Chores
from redhanded.page.errors import PageError
from tests.support.scripted_session import wait_until


def test_a_second_chore_is_refused_and_closing_breaks_off_the_first():
    chores = Chores()

    def endless():
        with chores.turn():
            wait_until(lambda: chores.report(0.5))

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(endless)
        wait_until(lambda: chores.share == 0.5)
        with pytest.raises(PageError, match="still busy"), chores.turn():
            pass
        chores.close()
        assert chores.share is None
        assert "stopping" in str(first.exception())
