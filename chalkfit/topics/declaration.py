"""How a view and a page are declared."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from algorithms.findings import Finding
from chalkfit.controls.kinds import Context, Item, Slider, applying
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Remedy, Scene, Term
from chalkfit.models.fitted import Fitted
from chalkfit.models.frames import Frames
from chalkfit.settings.address import Address
from chalkfit.settings.codec import ignoring
from chalkfit.settings.page import Settings


@dataclass(frozen=True)
class View:
    """Everything about one view. The sidebar, a notebook and every export read this."""

    id: str
    title: str
    controls: Sequence[Item]
    #: Takes the `Dataset` and the page's settings, and also the `Frames` if `fits_each_frame`.
    fit: Callable[..., Fitted]
    #: Takes that fit, the settings, and the frames that are wanted. It may return more frames.
    scene: Callable[[Any, Any, Frames], Scene]
    #: Whether each frame has a fit of its own, so that frames which are not wanted save work.
    fits_each_frame: bool = field(default=False, kw_only=True)
    #: The same as `scene` with only the main picture, if its curves are most of the work.
    scene_without_curves: Callable[[Any, Any, Frames], Scene] | None = field(
        default=None, kw_only=True
    )
    #: Its few main numbers. They sit in the player, and are left out of the sidebar.
    dials: Sequence[Item] = field(default=(), kw_only=True)
    #: Whether it uses the data under these settings. If not, its fit is given `NO_DATA`.
    uses_data: Callable[[Any], bool] = lambda _settings: True
    #: False if the data only guides a choice, so that no note on the data concerns the picture.
    draws_data: bool = field(default=True, kw_only=True)
    #: What its timeline sweeps, if an address is to name frames by that.
    sweeps: str = "step"
    #: What each of its scene's facts means. They are public. "<step>" in a name stands for any.
    facts: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    def dials_now(self, now: Context) -> list[Slider]:
        """Return the dials that apply."""
        return [dial for dial in applying(self.dials, now) if isinstance(dial, Slider)]

    def meaning_of(self, fact: str) -> str:
        """Nothing, if it declares no such fact."""
        fitting = (n for n in self.facts if re.fullmatch(re.sub("<.*>", "[a-z0-9]+", n), fact))
        return self.facts.get(fact) or self.facts.get(next(fitting, ""), "")


def no_fit(data: Dataset, _settings: Settings) -> Fitted:
    """For a view that only evaluates formulas."""
    return Fitted(data)


def never(_settings: Settings) -> bool:
    """For a view without data."""
    return False


@dataclass(frozen=True, eq=False)
class Topic:
    """One page."""

    settings: type[Settings]
    #: Its name in the navigation, and the question that it answers.
    name: str
    question: str
    views: Mapping[str, View]
    #: Its derivation, as paragraphs of Markdown in the symbols that its pictures use.
    mathematics: Sequence[str] = ()
    #: Before those, by a view's id: how its result comes about, and when it fails.
    derivations: Mapping[str, Sequence[str]] = field(default_factory=dict)
    glossary: Sequence[Term] = ()
    #: Its own remedies for settings that were refused with this kind of finding.
    mends: Callable[[Any, str], Sequence[Remedy]] = lambda _settings, _kind: ()

    @property
    def page(self) -> str:
        """Its path."""
        return self.settings.page

    def read(self, pairs: Mapping[str, str]) -> tuple[Address, list[Finding]]:
        """The address that these parameters give, and a message about any that were ignored."""
        swept = {name: view.sweeps for name, view in self.views.items()} or {"": "step"}
        address, ignored = Address.read(self.settings, pairs, swept)
        return address, [ignoring(ignored)] if ignored else []


def views_in(package: str, *modules: str) -> dict[str, View]:
    """The `VIEW` of each of these files, in the order of the page's selector."""
    found = [import_module(f"{package}.{module}").VIEW for module in modules]
    return {view.id: view for view in found}
