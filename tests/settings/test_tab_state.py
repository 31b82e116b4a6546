"""Where the navigation leads."""

import pytest

from chalkfit.live.tab_state import TabState, address_in


@pytest.mark.parametrize("start", ["linear?data=portland&rate=0.1", "data?data=portland"])
def test_after_a_lesson_its_page_has_the_users_own_work(start):
    tab = TabState(address_in(start)).choosing_its_data()
    tab = tab.after_all([
        {"kind": "visit", "link": "linear?lesson=valley", "visit": "1", "picks_data": False},
        {"kind": "page", "page": "lessons", "visit": "2"},
        {"kind": "page", "page": "linear", "visit": "3"},
    ])  # fmt: skip
    settings = tab.address.settings
    assert (settings.page, settings.data.id, settings.lesson) == ("linear", "portland", "")
    assert settings.solver.rate == (0.1 if "rate" in start else None)
