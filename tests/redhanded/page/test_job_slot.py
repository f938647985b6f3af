"""Slow work is not queued, and does not outlive the page."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from redhanded.page.errors import PageError
from redhanded.page.job_slot import JobSlot
from tests.support.scripted_session import wait_until


def test_a_second_job_is_refused_and_closing_breaks_off_the_first():
    jobs = JobSlot()

    def endless():
        with jobs.running():
            wait_until(lambda: jobs.report(0.5))

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(endless)
        wait_until(lambda: jobs.share == 0.5)
        with pytest.raises(PageError, match="still busy"), jobs.running():
            pass
        jobs.close()
        assert jobs.share is None
        assert "stopping" in str(first.exception())
