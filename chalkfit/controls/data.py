"""The Data part of the sidebar."""

from collections.abc import Iterator
from functools import partial

from chalkfit.data.builtin.catalog import SETS
from chalkfit.data.preparing.selection import chosen_columns, chosen_pair, column_names, levels
from chalkfit.data.window import Window, chosen_axes
from chalkfit.drawing.data_notices import BESIDE_THE_PICTURE
from chalkfit.drawing.point_tools import with_edit
from chalkfit.drawing.probe import probe_place
from chalkfit.i18n import N_, _, worded
from chalkfit.i18n.formatting import short
from chalkfit.settings.data import Need
from chalkfit.settings.declaring import Changes
from chalkfit.settings.page import Settings

from .kinds import (
    Context,
    Control,
    Group,
    Note,
    PointForm,
    Select,
    Several,
    applying,
    coordinates,
    declared,
)

#: A longer list of features is collapsed, so that the other controls stay on the screen.
MOST_CHIPS = 6


def data_controls(axes: int | None = None) -> Group:
    """Return the controls of the data, for a picture of `axes` features.

    By default the setting `picture` gives that number.
    """
    more = (
        Group("", [features], when=has_many_features),
        shape,
        class_pair,
        partial(axis_choices, axes),
    )
    chips = Group("", [features], when=lambda now: not has_many_features(now))
    return Group(
        "", [data_set, chips, Group(N_("More about the data"), [*more, point_form]), notes]
    )


def axes_shown(settings: Settings) -> int:
    """Return how many features the chosen picture has on its axes."""
    return {"two": 2, "one": 1, "score": 0}[settings.values.get("picture", "two")]


def has_many_features(now: Context) -> bool:
    """Whether the list of features is so long that it is collapsed."""
    whole = now.settings.need in (Need.TABLE, Need.TEXT)
    return whole or len(chosen_columns(now.source, now.settings.data)[1]) > MOST_CHIPS


def data_set(now: Context) -> Iterator[Control]:
    """Yield the choice of the data: the user's own file, and then the built-in sets."""
    options = {name: _(entry.title) for name, entry in SETS.items()}
    if now.upload:
        options = {now.upload.id: _("Your file: {name}").format(name=now.upload.name)} | options
    options.setdefault(now.settings.data.id, _("(not available)"))
    yield Select("data", _("Data"), options)


def features(now: Context) -> Iterator[Control]:
    """Yield the choice of the features or, for the spam filter, of the column of messages."""
    names, need = column_names(now.source), now.settings.need
    target, chosen = chosen_columns(now.source, now.settings.data, need)
    if need is not Need.TEXT:
        options = {j: name for j, name in enumerate(names) if j != target}
        yield Several("features", _("Features"), options, value=chosen)
    elif len(now.source.texts) > 1 and chosen:
        texts = {j: names[j] for j in now.source.texts}
        yield Select("text", _("Messages"), texts, value=chosen[0], to=lambda j: {"features": (j,)})


def shape(now: Context) -> Iterator[Control | Group]:
    """Yield the size, the noise and the seed, if the data set is generated."""
    if is_generated(now):
        size = declared("size", value=now.settings.data.size or SETS[now.settings.data.id].size)
        yield from applying([size, "noise", "seed"], now)


def class_pair(now: Context) -> Iterator[Control]:
    """Yield the choice of two classes, if the page needs exactly two."""
    return two_classes(now) if now.settings.need is Need.TWO_CLASSES else iter(())


def two_classes(now: Context) -> Iterator[Control]:
    """Yield the choices of the positive and the negative class.

    Choosing the same class for both swaps the two.
    """
    labels = dict(enumerate(levels(now.source, now.data.target.source)))
    negative, positive = chosen_pair(now.source, now.settings.data, len(labels))
    yield Select(
        "positive", _("Positive class (y = 1)"), labels, value=positive,
        to=lambda k: {"pair": (positive if k == negative else negative, k)},
    )  # fmt: skip

    def against(k: int) -> Changes:
        pair = (k, negative if k == positive else positive)
        return {"rest": True} if k < 0 else {"pair": pair, "rest": False}

    if len(labels) > 2:
        yield Select(
            "negative", _("Negative class (y = 0)"), labels | {-1: _("all the rest")},
            value=-1 if now.settings.data.rest else negative, to=against,
        )  # fmt: skip


def axis_choices(count: int | None, now: Context) -> Iterator[Control]:
    """Yield the choice of the feature on each axis, if the picture cannot show all features."""
    count = axes_shown(now.settings) if count is None else count
    if not 0 < count < len(now.data.features):
        return
    axes, names = chosen_axes(now.data, now.settings.axes, count), dict(enumerate(now.data.names))

    def to(i: int, j: int) -> Changes:
        return {
            "axes": tuple(j if k == i else axes[i] if a == j else a for k, a in enumerate(axes))
        }

    for i, label in enumerate([_("First axis"), _("Second axis")][:count]):
        yield Select(f"axis{i}", label, names, value=axes[i], to=partial(to, i))


def point_form(now: Context) -> Iterator[Control]:
    """Yield the form that adds, moves and removes points with the keyboard."""
    if now.data.X.size:
        yield PointForm("edits", _("Type a point"), to=partial(with_edit, now.settings))


def notes(now: Context) -> list[Control]:
    """Return the notes on the data that are not beside the picture, such as the base levels."""
    return [
        Note("", worded(note)) for note in now.data.notes[:4] if note.kind not in BESIDE_THE_PICTURE
    ]


def probe(now: Context) -> list[Control | Group]:
    """Return the boxes in which the place of the probe can be typed."""
    window = Window.on(now.data, now.settings.axes, axes_shown(now.settings))
    labels = [short(now.data.names[j], 14) for j in window.axes]
    place = coordinates(now, "probe", labels, probe_place(window, ()).tolist())
    return [Note("", _("The probe")), place]


def is_generated(now: Context) -> bool:
    """Whether the data is drawn at random, with a size, a noise and a seed."""
    return now.settings.data.id in SETS and bool(SETS[now.settings.data.id].size)


DATA = data_controls()
NOISE = declared("noise", when=is_generated)
