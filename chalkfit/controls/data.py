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

#: A longer list of features would push the other controls off the screen, so it is folded.
MOST_CHIPS = 6


def data_controls(axes: int | None = None) -> Group:
    """Pick and shape the data, for a picture of so many features; by default, as `picture` says."""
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
    """How many features the chosen picture has on its axes."""
    return {"two": 2, "one": 1, "score": 0}[settings.values.get("picture", "two")]


def has_many_features(now: Context) -> bool:
    """Whether the list of features is to be folded."""
    whole = now.settings.need in (Need.TABLE, Need.TEXT)
    return whole or len(chosen_columns(now.source, now.settings.data)[1]) > MOST_CHIPS


def data_set(now: Context) -> Iterator[Control]:
    """The built-in sets, after the user's own file."""
    options = {name: _(entry.title) for name, entry in SETS.items()}
    if now.upload:
        options = {now.upload.id: _("Your file: {name}").format(name=now.upload.name)} | options
    options.setdefault(now.settings.data.id, _("(not available)"))
    yield Select("data", _("Data"), options)


def features(now: Context) -> Iterator[Control]:
    """Any columns but the target; for the spam filter, one column of messages."""
    names, need = column_names(now.source), now.settings.need
    target, chosen = chosen_columns(now.source, now.settings.data, need)
    if need is not Need.TEXT:
        options = {j: name for j, name in enumerate(names) if j != target}
        yield Several("features", _("Features"), options, value=chosen)
    elif len(now.source.texts) > 1 and chosen:
        texts = {j: names[j] for j in now.source.texts}
        yield Select("text", _("Messages"), texts, value=chosen[0], to=lambda j: {"features": (j,)})


def shape(now: Context) -> Iterator[Control | Group]:
    """Size, noise and seed, for a generated set."""
    if is_generated(now):
        size = declared("size", value=now.settings.data.size or SETS[now.settings.data.id].size)
        yield from applying([size, "noise", "seed"], now)


def class_pair(now: Context) -> Iterator[Control]:
    """For a page that takes two classes."""
    return two_classes(now) if now.settings.need is Need.TWO_CLASSES else iter(())


def two_classes(now: Context) -> Iterator[Control]:
    """Two classes out of many. Picking the other one's class swaps them."""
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
    """Which features the picture shows, where it cannot show all."""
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
    """Adding, moving and removing points by keyboard."""
    if now.data.X.size:
        yield PointForm("edits", _("Type a point"), to=partial(with_edit, now.settings))


def notes(now: Context) -> list[Control]:
    """What was taken as a base level."""
    return [
        Note("", worded(note)) for note in now.data.notes[:4] if note.kind not in BESIDE_THE_PICTURE
    ]


def probe(now: Context) -> list[Control | Group]:
    """The probe's place, typed."""
    window = Window.on(now.data, now.settings.axes, axes_shown(now.settings))
    labels = [short(now.data.names[j], 14) for j in window.axes]
    place = coordinates(now, "probe", labels, probe_place(window, ()).tolist())
    return [Note("", _("The probe")), place]


def is_generated(now: Context) -> bool:
    """Whether the data is drawn at random, with a size, a noise and a seed."""
    return now.settings.data.id in SETS and bool(SETS[now.settings.data.id].size)


DATA = data_controls()
NOISE = declared("noise", when=is_generated)
