"""What every page's settings share: validation, and the choice of data."""

from dataclasses import dataclass, fields, replace
from enum import Enum
from typing import Annotated, Any, ClassVar, Self, get_type_hints

from chalkfit import limits

from .kinds import (
    Auto,
    Derived,
    DerivedKind,
    Edit,
    EditKind,
    Flag,
    Kind,
    Many,
    Number,
    OneOf,
    Text,
    Whole,
)

#: An upload is named by this and a fingerprint, so that settings never meet another file.
UPLOAD = "upload-"

Column = Whole(0, limits.COLUMNS - 1)
DataId = Annotated[str, Text(40)]
ViewId = Annotated[str, Text(40)]
Changes = dict[str, Any]
Seed = Annotated[int, Whole(0, 999_999)]


class Need(Enum):
    """What a page needs of its data."""

    NUMBER = "number"
    TWO_CLASSES = "two classes"
    CLASSES = "classes"
    MANY_CLASSES = "many classes"
    ANY = "any"
    #: Classes, with the features left as they are: a table with its gaps, or one column of text.
    TABLE = "table"
    TEXT = "text"


@dataclass(frozen=True)
class DataSettings:
    """Which data, and how it is prepared. This part follows the user from page to page.

    Columns and classes are given by their place, which no translation changes. None means the
    data set's own default.
    """

    data: DataId = "houses"
    size: Annotated[int | None, Auto(Whole(10, 5_000))] = None
    noise: Annotated[float, Number(0, 3)] = 1.0
    seed: Seed = 0
    target: Annotated[int | None, Auto(Column)] = None
    features: Annotated[
        tuple[int, ...] | None, Auto(Many(Column, limits.COLUMNS, distinct=True))
    ] = None
    #: Columns that are computed from others. They come after the table's own.
    derived: Annotated[
        tuple[Derived, ...], Many(DerivedKind(), limits.DERIVED, distinct=True, separator="~")
    ] = ()
    #: Numeric columns to treat as categories.
    categorical: Annotated[tuple[int, ...], Many(Column, limits.COLUMNS, distinct=True)] = ()
    #: Pairs of a categorical column and its base level, where that is not the first.
    bases: Annotated[
        tuple[tuple[int, int], ...], Many(Many(Column, 2, 2), limits.COLUMNS, separator="~")
    ] = ()
    missing: Annotated[str, OneOf("drop", "fill")] = "drop"
    #: The negative and the positive class, for a page that takes two.
    pair: Annotated[
        tuple[int, int] | None, Auto(Many(Whole(0, limits.CLASSES - 1), 2, 2, distinct=True))
    ] = None
    #: Whether all other classes together are the negative one.
    rest: Annotated[bool, Flag()] = False
    edits: Annotated[tuple[Edit, ...], Many(EditKind(), limits.EDITS, separator="~")] = ()
    #: The edits that Reset took away, for Undo to bring back.
    cleared: Annotated[tuple[Edit, ...], Many(EditKind(), limits.EDITS, separator="~")] = ()

    def __post_init__(self) -> None:
        for name, kind in kinds_of(type(self)).items():
            if not kind.allows(getattr(self, name)):
                raise ValueError(f"{name} cannot be {getattr(self, name)!r}.")

    @property
    def is_upload(self) -> bool:
        """Whether the data is the user's own."""
        return self.data.startswith(UPLOAD)

    @property
    def selection(self) -> "DataSettings":
        """The data's part alone."""
        return DataSettings(**{name: getattr(self, name) for name in kinds_of(DataSettings)})


@dataclass(frozen=True)
class Settings(DataSettings):
    """The settings of one page."""

    #: The page's address.
    page: ClassVar[str] = ""
    #: Whether the page takes up the data that the user chose elsewhere.
    follows: ClassVar[bool] = True
    #: Settings that mean nothing on other columns, with the values that they then take.
    tied_to_columns: ClassVar[dict[str, Any]] = {"axes": ()}

    #: The timelines that sweep a setting. Another view goes on with the value of the frame.
    set_by_frame: ClassVar[dict[str, str]] = {}
    #: The views that open on another data set than the page does. This is part of the format.
    own_data: ClassVar[dict[str, str]] = {}

    #: The id of one of the page's views.
    view: ViewId = ""
    #: The encoded features on the picture's axes.
    axes: Annotated[tuple[int, ...], Many(Whole(0, limits.FEATURES - 1), 2)] = ()
    #: The lesson that is open, its course unless that is the built-in one, and a typed question.
    course: Annotated[str, Text(40)] = ""
    lesson: Annotated[str, Text(40)] = ""
    ask: Annotated[str, Text(300)] = ""

    @classmethod
    def data_of(cls, view: str) -> str:
        """The data set of a view's example."""
        return cls.own_data.get(view, cls.data)

    @property
    def bare(self) -> Self:
        """Without what only stands above the picture."""
        return replace(self, course="", lesson="", ask="")

    @property
    def need(self) -> Need:
        """What the target must be."""
        return Need.ANY

    def most_terms(self, count: int) -> int:
        """How many columns a model may make of so many numeric features, with the intercept."""
        return count + 1

    def changed(self, **changes: Any) -> Self:
        """These settings with some changes, and without what those changes make meaningless."""
        if "view" in changes and self.selection == DataSettings(self.data_of(self.view)):
            changes = {"data": self.data_of(changes["view"])} | changes
        moved = {name for name, value in changes.items() if value != getattr(self, name)}
        resets: dict[str, Any] = {}
        if moved & {"data", "target", "features", "categorical"}:
            resets |= self.tied_to_columns
        if "axes" in moved:  # a place in one picture means nothing in another
            resets |= {name: () for name in ("probe", "hand", "start") if hasattr(self, name)}
            resets |= {name: None for name in ("query", "tau") if hasattr(self, name)}
        if moved & {"target", "categorical", "size", "seed"} or (self.rest and "rest" in moved):
            resets |= {"edits": (), "cleared": ()}
        if "target" in moved:
            resets |= {"pair": None, "rest": False, "features": None}
        if "data" in moved:
            resets |= {field.name: field.default for field in fields(DataSettings)}
        return replace(self, **resets | changes)


KINDS: dict[type, dict[str, Kind]] = {}


def kinds_of(settings: type) -> dict[str, Kind]:
    """Each setting's kind, from its annotation."""
    if settings not in KINDS:
        hints = get_type_hints(settings, include_extras=True)
        KINDS[settings] = {f.name: hints[f.name].__metadata__[0] for f in fields(settings)}
    return KINDS[settings]
