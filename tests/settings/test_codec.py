from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkfit.settings.base import kinds_of
from chalkfit.settings.codec import decode, encode
from chalkfit.settings.kinds import Edit
from chalkfit.settings.pages import PAGES, LinearSettings
from tests.strategies import some_settings


@pytest.mark.parametrize("page", PAGES.values())
@given(st.data())
def test_any_settings_survive_a_link(page, data):
    settings = data.draw(some_settings(page))
    pairs = dict(parse_qsl(urlencode(encode(settings)), keep_blank_values=True))
    assert decode(page, pairs) == (settings, [])


@given(st.dictionaries(st.sampled_from([*kinds_of(LinearSettings), "v", "x"]), st.text(max_size=8)))
def test_any_text_gives_valid_settings(pairs):
    settings, _ = decode(LinearSettings, pairs)
    assert decode(LinearSettings, encode(settings)) == (settings, [])


@pytest.mark.parametrize(
    "pair",
    ["rate=nan", "rate=-1", "steps=100001", "solver=Newton", "edits=move_1_2", "v=2", "zoom=3"],
)
def test_what_cannot_be_used_is_named_and_the_rest_is_kept(pair):
    settings, [message] = decode(LinearSettings, dict([pair.split("="), ("l2", "0.5")]))
    assert settings == LinearSettings(l2=0.5)
    assert pair in str(message)


def test_new_data_drops_what_belonged_to_the_old_and_keeps_the_model():
    before = LinearSettings(
        solver="newton", features=(1,), start=(1, 2), edits=(Edit("remove", 3),)
    )
    assert before.changed(data="diabetes") == LinearSettings(
        data="diabetes", solver="newton", rate=None
    )
