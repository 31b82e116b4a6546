"""How a view and a page are declared."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from algorithms.findings import Finding
from chalkfit.controls.kinds import Dial, Item
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Remedy, Scene, Term
from chalkfit.models.fitted import Fitted
from chalkfit.settings.address import Address
from chalkfit.settings.base import Settings
from chalkfit.settings.codec import ignoring


@dataclass(frozen=True)
class View:
    """Everything about one view. The sidebar, a notebook and every export read this."""

    id: str
    title: str
    controls: Sequence[Item]
    #: Each takes the page's settings too. The scene draws what the fit holds, and fits nothing.
    fit: Callable[[Dataset, Any], Fitted]
    scene: Callable[[Any, Any], Scene]
    #: Its few main numbers. They sit in the player, and are left out of the sidebar.
    dials: Sequence[Dial] = field(default=(), kw_only=True)
    #: Whether it uses the data under these settings. If not, its fit is given `NO_DATA`.
    uses_data: Callable[[Any], bool] = lambda _settings: True
    #: False if the data only guides a choice, so that no note on the data concerns the picture.
    draws_data: bool = field(default=True, kw_only=True)
    #: What its timeline sweeps, if an address is to name frames by that.
    sweeps: str = "step"
    #: What each of its scene's facts means. They are public. "<step>" in a name stands for any.
    facts: Mapping[str, str] = field(default_factory=dict, kw_only=True)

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
