import pytest
from numpy.testing import assert_allclose, assert_array_equal

from chalkfit.data import DataError
from chalkfit.data.builtin.catalog import SETS, built_in
from chalkfit.data.preparing.pipeline import prepare
from chalkfit.data.uploads.upload import Upload
from chalkfit.settings.data import DataSettings, Need
from chalkfit.settings.kinds import Edit

FILE = b"""id,size,town,always,kind
1,1.0,north,x,b
2,2.0,south,x,a
3,,west,x,c
4,4.0,west,x,a
5,5.0,south,x,c
6,6.0,north,x,b
"""


def prepared(need=Need.CLASSES, **choices):
    return prepare(Upload.read("f.csv", FILE, {}).source, DataSettings(**choices), need)


def said(data):
    return " ".join(map(str, data.notes))


def test_the_proposal_leaves_out_ids_and_constants_and_says_so():
    source = Upload.read("f.csv", FILE, {}).source
    assert (source.target, source.features) == (4, (1, 2))
    assert [note.fields["names"] for note in source.left_out] == [["id"], ["always"]]


def test_categories_are_encoded_against_a_named_base():
    assert prepared().names == ["size", "town = south", "town = west"]
    data = prepared(bases=((2, 1),))
    assert data.names == ["size", "town = north", "town = west"]
    assert_array_equal(data.X[:, 1], [1, 0, 0, 0, 1])
    assert "base level “south”" in said(data)


def test_missing_values_are_dropped_or_filled_with_a_count():
    assert "Dropped 1 of 6 rows" in said(prepared())
    data = prepared(missing="fill")
    assert data.X[2, 0] == 3.6
    assert ": 1, in “size”" in said(data)


def test_two_classes_out_of_many_keep_their_own_looks():
    data = prepared(Need.TWO_CLASSES, pair=(2, 0))
    assert (data.classes, data.styles) == (("c", "a"), (2, 0))
    assert_array_equal(data.y, [1, 1, 0])
    assert data.names == ["size", "town = west"]


def test_edits_apply_in_order_and_leave_the_axes_alone():
    edits = (
        Edit("add", 0, ((1, 3.0), (4, 2))),
        Edit("move", 8, ((1, 9.0),)),
        Edit("remove", 2),
        Edit("remove", 99),
    )
    data = prepared(edits=edits)
    assert list(data.rows) == [3, 5, 6, 7, 8]
    assert (data.X[-1, 0], data.classes[data.index[-1]]) == (9, "c")
    assert (data.features[0].low, data.features[0].high) == (1, 6)


@pytest.mark.parametrize(
    ("need", "choices", "reason"),
    [
        (Need.NUMBER, {}, "holds text"),
        (Need.CLASSES, {"features": ()}, "at least one feature"),
        (Need.CLASSES, {"target": 3}, "at least 2 classes"),
        (Need.CLASSES, {"features": (9,)}, "lacks"),
    ],
)
def test_unusable_choices_get_a_reason(need, choices, reason):
    with pytest.raises(DataError, match=reason):
        prepared(need, **choices)


@pytest.mark.parametrize("name", SETS)
def test_every_built_in_set_is_usable_and_seeded(name):
    def draw(**choices):
        settings = DataSettings(name, **choices)
        return prepare(built_in(settings), settings, Need.ANY if SETS[name].features else Need.TEXT)

    assert len(draw().y) >= 10
    if SETS[name].size:
        assert len(draw(size=77).y) == 77
        assert (draw(seed=1).X != draw(seed=2).X).any()
        assert (draw(noise=2).X != draw().X).any() or (draw(noise=2).y != draw().y).any()
    else:
        assert_allclose(draw(seed=1).X, draw().X)
