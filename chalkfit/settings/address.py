"""An address is all the state of a view: its settings, the frame, the zoom and the language."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from chalkfit.i18n import LANGUAGES

from .codec import decode, encode
from .kinds import Kind, Many, Number, OneOf, Whole, parsed
from .page import Settings

STEP = Whole(0, 9_999)
#: For each zoomed panel: its number, then the ends of its x axis and of its y axis.
ZOOM = Many(Many(Number(-1e40, 1e40), 5, 5), 6, separator="~")


class Frame(NamedTuple):
    """A moment of the timeline: "step" and its number, or what is swept and its value."""

    parameter: str
    value: float


@dataclass(frozen=True)
class Address:
    """Controls, gestures and remedies are functions from one address to the next."""

    settings: Settings
    #: None is where the view opens.
    frame: Frame | None = None
    zoom: tuple[tuple[float, ...], ...] = ()
    #: None leaves it to the reader's browser.
    language: str | None = None

    def changed(self, **changes: Any) -> "Address":
        """Return the address with these settings, and without a frame or zoom that they outdate."""
        old, declared = self.settings, self.settings.declarations()
        if changes.get("view", old.view) != old.view and self.frame:
            swept = old.set_by_frame.get(self.frame.parameter)
            if swept and declared[swept].kind.allows(self.frame.value):
                changes = {swept: self.frame.value} | changes
        new, before = old.changed(**changes), old.values
        different = [declared[name] for name, value in new.values.items() if value != before[name]]
        frame = None if any(one.resets_frame for one in different) else self.frame
        zoom = () if any(one.resets_zoom for one in different) else self.zoom
        return replace(self, settings=new, frame=frame, zoom=zoom)

    def with_values(self, **values: Any) -> "Address":
        """Return the address with these settings. Nothing is reset."""
        return replace(self, settings=self.settings.with_values(**values))

    @property
    def query(self) -> dict[str, str]:
        """The parameters that say what is computed and in which language."""
        return encode(self.settings) | ({"lang": self.language} if self.language else {})

    @property
    def position(self) -> dict[str, str]:
        """The parameters that say where the viewer is looking. The player changes these."""
        frame = {self.frame.parameter: Number().write(self.frame.value)} if self.frame else {}
        return frame | ({"zoom": ZOOM.write(self.zoom)} if self.zoom else {})

    @classmethod
    def read(
        cls, page: type[Settings], pairs: Mapping[str, str], swept: Mapping[str, str]
    ) -> tuple["Address", list[str]]:
        """Return the address, and the pairs that had to be ignored.

        `swept` has the page's views, each with the parameter that names its frames.
        """
        rest = {**pairs}

        def take(name: str, kind: Kind) -> Any:
            with suppress(KeyError, ValueError):
                value = parsed(kind, rest[name])
                del rest[name]
                return value
            return None

        view = take("view", OneOf(*swept)) or page().view
        unknown = [f"view={rest.pop('view')}"[:40]] if "view" in rest else []
        kinds = {swept[view]: Number()} | {"step": STEP}
        frames = [Frame(name, v) for name in kinds if (v := take(name, kinds[name])) is not None]
        zoom, language = take("zoom", ZOOM) or (), take("lang", OneOf(*LANGUAGES))
        settings, ignored = decode(page, rest | {"view": view})
        return cls(settings, next(iter(frames), None), zoom, language), unknown + ignored
