"""One seeded walk through the whole app. `make walk` makes it long."""

import os
import random
import time

import pytest

from devtools.browser import firefox
from devtools.server import serving
from devtools.slow_network import delayed
from tests.visitors import PROJECTOR
from tests.walker.walker import Walker

pytestmark = pytest.mark.slow

SEED = os.environ.get("CHALKFIT_SEED", "0")
MINUTES = float(os.environ.get("CHALKFIT_MINUTES", 0))


@pytest.fixture
def any_browser(request):
    if os.environ.get("CHALKFIT_FIREFOX"):
        with firefox() as browser:
            yield browser
    else:
        yield request.getfixturevalue("browser")


def test_a_restless_user_loses_nothing_and_sees_no_fault(any_browser, tmp_path):
    luck, deadline = random.Random(SEED), time.monotonic() + 60 * MINUTES
    with (
        serving() as server,
        delayed(server.port, 0) as proxy,
        any_browser.new_context(viewport=PROJECTOR, reduced_motion="reduce") as profile,
    ):
        walker = Walker(profile, proxy, server.log, luck)
        try:
            for action in luck.sample(Walker.WHOLE, len(Walker.WHOLE)):
                walker.step([action])
                walker.step(luck.choices(Walker.QUICK, k=3))
            while time.monotonic() < deadline:
                walker.step()
            walker.all_is_kept()
        except Exception:
            walker.page.screenshot(path=tmp_path / "last.png")
            print(walker.page.url, tmp_path / "last.png", server.log.read_text()[-3000:], sep="\n")
            raise
