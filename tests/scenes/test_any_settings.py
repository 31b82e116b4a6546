"""Every page, with settings drawn at random from all that a link may hold."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms.findings import Refusal
from chalkfit.data.catalog import SETS
from chalkfit.settings.pages import PAGES
from devtools.scenes import every_view, scene_of
from tests.strategies import some_settings

MODEL_PAGES = [page for page in PAGES if page not in ("data", "lessons")]


@pytest.mark.parametrize("address", ["", *every_view()])
def test_every_view_opens_on_valid_plotly_figures(check, address):
    check(scene_of(address), plotly=True)


@pytest.mark.parametrize("page", [page for page in MODEL_PAGES if page])
def test_any_settings_give_a_scene_or_a_reason(check, page):
    drawn = []

    @settings(max_examples=60)
    @given(some_settings(PAGES[page], quick=True), st.booleans(), st.sampled_from(sorted(SETS)))
    def draw(chosen, own_data, other):
        chosen = replace(chosen, data=PAGES[page]().data if own_data else other)
        with suppress(Refusal):
            check(scene_of(chosen))
            drawn.append(chosen)

    draw()
    assert len(drawn) >= 10
