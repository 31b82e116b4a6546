"""The settings that every page has, and what changing one does to the others."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from chalkfit import limits

from .data import COLUMNS, DataSettings, Need
from .declaring import Part, setting
from .kinds import NAME, Many, Text, Whole

#: What resets a place in a picture: other columns, or other axes.
AXES = (*COLUMNS, "axes")


def first_view(id: str) -> Any:
    """Declare a page's `view`, with the view that it opens on."""
    return setting(id, NAME, resets_frame=True, resets_zoom=True)


@dataclass(frozen=True)
class Settings(Part):
    """The settings of one page. Their defaults are the page's example."""

    #: The page's address.
    page: ClassVar[str] = ""
    #: Whether the page takes the data that the user chose on another page.
    follows: ClassVar[bool] = True
    #: For each timeline that sweeps a setting: that setting. Other views take the frame's value.
    set_by_frame: ClassVar[dict[str, str]] = {}
    #: The views whose example has other data than the page's. Links depend on this.
    own_data: ClassVar[dict[str, str]] = {}

    data: DataSettings = DataSettings()
    view: str = first_view("")
    #: The encoded features on the picture's axes.
    axes: tuple[int, ...] = setting(
        (), Many(Whole(0, limits.FEATURES - 1), 2), reset_by=COLUMNS, resets_zoom=True
    )
    #: The lesson that is open, its course unless that is the built-in one, and a typed question.
    course: str = setting("", NAME)
    lesson: str = setting("", NAME)
    ask: str = setting("", Text(300))

    @classmethod
    def data_of(cls, view: str) -> str:
        """Return the id of the data in a view's example."""
        return cls.own_data.get(view, cls.data.id)

    @property
    def is_upload(self) -> bool:
        """Whether the data is the user's own."""
        return self.data.is_upload

    @property
    def without_lesson(self) -> Self:
        """These settings without the lesson and the question, which change no result."""
        return replace(self, course="", lesson="", ask="")

    @property
    def need(self) -> Need:
        """What the target must be."""
        return Need.ANY

    def most_terms(self, count: int) -> int:
        """Return how many terms a model may make of so many numeric features, with an intercept."""
        return count + 1

    def changed(self, **changes: Any) -> Self:
        """Return a copy with these values, in which the settings that depend on them are reset."""
        if "view" in changes and self.data == DataSettings(self.data_of(self.view)):
            changes = {"data": self.data_of(changes["view"])} | changes
        old = self.values
        different = {name for name, value in changes.items() if value != old[name]}
        resets = {
            name: declaration.default if declaration.reset_to is None else declaration.reset_to
            for name, declaration in self.declarations().items()
            if not different.isdisjoint(declaration.reset_by)
        }
        # A point that was added to "the rest" would have no class.
        if self.data.rest and "rest" in different:
            resets |= {"edits": (), "cleared": ()}
        if "data" in different:
            resets |= DataSettings().values
        return self.with_values(**resets | changes)
