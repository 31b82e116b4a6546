"""Any table that is accepted gives every view a picture, or a message."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from algorithms.findings import Refusal
from chalkfit.data.preparing import prepare
from chalkfit.data.relations import giveaways
from chalkfit.data.upload import Upload
from chalkfit.export import statistics, tables
from chalkfit.export.models import train
from chalkfit.scenes.glances import features_against_target
from chalkfit.settings.base import DataSettings, Need
from devtools.scenes import every_view, scene_of, settings_at

FILES = Path(__file__).parents[1] / "files"
CELLS = [
    ["0", "1"],
    ["a", "b", "c", ""],
    ["0", "1", "2", "7", "-3"],
    ["1.5", "-2.25", "1e9", "3e-7", "?"],
    ["5"],
    ["1e15", "1000000000000001"],
]


@st.composite
def small_tables(draw):
    rows, kinds = (
        draw(st.integers(2, 14)),
        draw(st.lists(st.sampled_from(CELLS), min_size=2, max_size=4)),
    )
    lines = [",".join(draw(st.sampled_from(cells)) for cells in kinds) for _ in range(rows)]
    return "\n".join([",".join("pqrs"[: len(kinds)]), *lines]).encode()


def try_everything(check, content, pictures, views):
    source = Upload.read("t.csv", content, {}).source
    with suppress(Refusal):
        data = prepare(source, DataSettings(), Need.ANY)
        giveaways(data)
        features_against_target(data)
    for address in views:
        chosen = settings_at(address + "&steps=20" * hasattr(settings_at(address), "steps"))
        with suppress(Refusal):
            if chosen.uses_data:
                check(scene_of(chosen, source))
                pictures[chosen.page] += 1
            if chosen.uses_data and chosen.view == type(chosen)().view:
                data = prepare(source, chosen, chosen.need)
                trained = train(data, chosen)
                tables.own_predictions(data, trained)
                statistics.weights_table(trained)
                statistics.evaluation(data, chosen)


def test_any_small_table(check):
    pictures = Counter()

    @settings(max_examples=50, phases=[Phase.generate])
    @given(small_tables(), st.randoms(use_true_random=False))
    def attempt(content, random):
        with suppress(Refusal):
            try_everything(check, content, pictures, random.sample(every_view(), 6))

    attempt()
    assert len(pictures) == 8


@pytest.mark.parametrize(
    "name",
    ["decimal-comma", "one-member-class", "unseen-category"],
)
def test_well_known_pitfalls(check, name):
    pictures = Counter()
    try_everything(check, (FILES / f"{name}.csv").read_bytes(), pictures, every_view())
    assert len(pictures) >= 3


def test_a_feature_that_gives_the_target_away_is_named():
    lines = [f"{i * 7 % 5},{i % 2 * 10 + i / 100},{'uv'[i % 2]},{'ab'[i % 2]}" for i in range(20)]
    source = Upload.read("t.csv", "\n".join(["fair,number,word,label", *lines]).encode(), {}).source
    assert [name for _, name in giveaways(prepare(source, DataSettings(), Need.ANY))] == [
        "number",
        "word",
    ]
