from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkfit.settings.address import Address, Frame
from chalkfit.settings.kinds import Edit
from chalkfit.topics.catalog import TOPICS, split_link
from chalkfit.topics.linear.settings import LinearSettings
from devtools.scenes import address_at, scene_of
from tests.strategies import some_settings

FRAMES = st.none() | st.integers(0, 9_999).map(lambda step: Frame("step", step))
ZOOMS = st.lists(st.tuples(*[st.floats(-1e20, 1e20)] * 5), max_size=3).map(tuple)


@pytest.mark.parametrize("topic", TOPICS.values(), ids=list(TOPICS))
@given(st.data(), FRAMES, ZOOMS, st.sampled_from([None, "en", "zh"]))
def test_any_address_survives_a_link(topic, data, frame, zoom, language):
    address = Address(data.draw(some_settings(topic.settings)), frame, zoom, language)
    link = f"http://host/sub/{topic.page}?{urlencode(address.query | address.position)}"
    found, pairs = split_link(link)
    assert found.read(pairs) == (address, [])


NAMES = [*LinearSettings.declarations(), "v", "x", "step", "zoom", "lang"]


@given(st.dictionaries(st.sampled_from(NAMES), st.text(max_size=8)))
def test_any_text_gives_a_valid_address(pairs):
    address, _ = TOPICS["linear"].read(pairs)
    assert TOPICS["linear"].read(address.query | address.position) == (address, [])


@pytest.mark.parametrize(
    "pair",
    [
        "rate=nan",
        "rate=-1",
        "steps=100001",
        "solver=Newton",
        "edits=move_1_2",
        "v=3",
        "zoom=3",
        "view=race",
        "step=-1",
        "lang=fr",
        "threshold=0.8",
    ],
)
def test_what_cannot_be_used_is_named_and_the_rest_is_kept(pair):
    address, [message] = TOPICS["linear"].read(dict([pair.split("="), ("l2", "0.5")]))
    assert address == Address(LinearSettings.of(l2=0.5))
    assert pair in str(message)


def test_new_data_drops_what_belonged_to_the_old_and_keeps_the_model():
    before = LinearSettings.of(
        solver="newton", features=(1,), start=(1, 2), edits=(Edit("remove", 3),)
    )
    assert before.changed(data="diabetes") == LinearSettings.of(
        data="diabetes", solver="newton", rate=None
    )


def test_the_frame_lasts_as_long_as_the_view_and_the_zoom_as_long_as_the_axes():
    address = address_at("linear?step=3&zoom=0_1_2_3_4&lang=en")
    assert address.changed(rate=0.1).position == {"step": "3", "zoom": "0_1_2_3_4"}
    assert address.changed(data="wave").position == {"step": "3"}
    assert address.changed(view="hand") == address_at("linear?view=hand&lang=en")


def test_a_threshold_is_named_by_its_value_or_by_its_frame():
    timeline = scene_of("logistic?view=threshold").timeline
    for position in ("threshold=0.8", "threshold=0.803", "step=79"):
        frame = timeline.frame_at(address_at(f"logistic?view=threshold&{position}").frame)
        assert timeline.labels[frame] == "threshold 0.80"


@pytest.mark.parametrize("change", [{"seed": 5}, {"size": 20}])
def test_other_random_data_drops_the_edits_of_the_old(change):
    assert LinearSettings.of(edits=(Edit("remove", 3),)).changed(**change).data.edits == ()
