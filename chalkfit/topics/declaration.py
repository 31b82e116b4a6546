"""The classes that declare a view and a page."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any

from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.controls.kinds import Context, Item, Slider, applying
from chalkfit.data.dataset import Dataset
from chalkfit.drawing.scene import Remedy, Scene, Term
from chalkfit.models.fitted import ESTIMATES, Fitted
from chalkfit.models.frames import Frames
from chalkfit.settings.address import Address
from chalkfit.settings.codec import ignoring
from chalkfit.settings.page import Settings


@dataclass(frozen=True)
class View:
    """One view of a page. The sidebar, notebooks and exports all read this declaration."""

    id: str
    title: str
    controls: Sequence[Item]
    #: Takes the `Dataset` and the page's settings, and also the `Frames` if `fits_each_frame`.
    fit: Callable[..., Fitted]
    #: Takes that fit, the settings, and the frames that are wanted. It may return more frames.
    scene: Callable[[Any, Any, Frames], Scene]
    #: Whether each frame has a fit of its own, so that frames which are not wanted save work.
    fits_each_frame: bool = field(default=False, kw_only=True)
    #: A faster `fit`, without findings. It is also told whether it must be exact.
    draft_fit: Callable[..., Fitted] | None = field(default=None, kw_only=True)
    #: Draws only the main picture. A view provides it if its curves take most of the time.
    scene_without_curves: Callable[[Any, Any, Frames], Scene] | None = field(
        default=None, kw_only=True
    )
    #: The main numeric settings. They are shown in the player, and not in the sidebar.
    dials: Sequence[Item] = field(default=(), kw_only=True)
    #: Whether it uses the data under these settings. If not, its fit is given `NO_DATA`.
    uses_data: Callable[[Any], bool] = lambda _settings: True
    #: False if the data only guides a choice, so that no note on the data concerns the picture.
    draws_data: bool = field(default=True, kw_only=True)
    #: The roles of columns that it cannot honor, of "group" and "time". The page then says so.
    ignores: Sequence[str] = field(default=(), kw_only=True)
    #: The link parameter that selects a frame, such as "threshold".
    sweeps: str = "step"
    #: The meaning of each fact. The names are public, and a part such as "<step>" is a wildcard.
    facts: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    def dials_now(self, now: Context) -> list[Slider]:
        """Return the dials that apply."""
        return [dial for dial in applying(self.dials, now) if isinstance(dial, Slider)]

    def meaning_of(self, fact: str) -> str:
        """Return the description of a fact, or "" if the view does not declare it."""
        known = {**ESTIMATES, **self.facts}
        patterns = {re.sub("<[^>]*>", "[a-z0-9]+", name): text for name, text in known.items()}
        matching = (text for name, text in reversed(patterns.items()) if re.fullmatch(name, fact))
        return known.get(fact) or next(matching, "")


def no_fit(data: Dataset, _settings: Settings) -> Fitted:
    """Return the data without a model, for a view that only evaluates formulas."""
    return Fitted(data)


def never(_settings: Settings) -> bool:
    """Return False. This is the `uses_data` of a view that needs no data."""
    return False


@dataclass(frozen=True, eq=False)
class Topic:
    """One page of the app, with its settings, views and mathematics."""

    settings: type[Settings]
    #: The page's name in the navigation, and the question that the page answers.
    name: str
    question: str
    views: Mapping[str, View]
    #: The idea of the page, for a reader who knows only school algebra.
    introduction: str = ""
    #: The page's derivation, as paragraphs of Markdown in the symbols that its pictures use.
    mathematics: Sequence[str] = ()
    #: For each view's id, paragraphs that derive its result and say when it fails.
    derivations: Mapping[str, Sequence[str]] = field(default_factory=dict)
    glossary: Sequence[Term] = ()
    #: Takes refused settings and the kind of the refusal, and returns the page's own remedies.
    remedies_for: Callable[[Any, str], Sequence[Remedy]] = lambda _settings, _kind: ()

    @property
    def page(self) -> str:
        """The page's path in a link."""
        return self.settings.page

    def read(self, pairs: Mapping[str, str]) -> tuple[Address, list[Finding]]:
        """Return the address for these parameters, and a finding if any of them was ignored."""
        swept = {name: view.sweeps for name, view in self.views.items()} or {"": "step"}
        address, ignored = Address.read(self.settings, pairs, swept)
        return address, [ignoring(ignored)] if ignored else []


class Views(Mapping[str, View]):
    """A page's views by their ids. They are imported on first use, so other pages open sooner."""

    def __init__(self, modules: Sequence[str]) -> None:
        self.modules = modules

    @lazy
    def by_id(self) -> dict[str, View]:
        """The `VIEW` of each module."""
        views = [import_module(module).VIEW for module in self.modules]
        return {view.id: view for view in views}

    def __getitem__(self, id: str) -> View:
        return self.by_id[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_id)

    def __len__(self) -> int:
        return len(self.modules)


def views_in(package: str, *modules: str) -> Views:
    """Return the `VIEW` of each of these modules. The page offers them in this order."""
    return Views([f"{package}.{module}" for module in modules])


def texts_in(package: str) -> tuple[str, list[str], dict[str, list[str]], list[Term]]:
    """Read a page's introduction, mathematics, derivations and glossary from its `texts.toml`.

    `mathematics` is a list of paragraphs, and `derivations` has such a list for each view. In a
    list, a name from `paragraphs` stands for that paragraph. The glossary is the `shared_terms`,
    and then the page's own `terms`. Paragraphs and terms may also come from `shared_texts.toml`.
    A term has a `name` and a `definition`. It may have a `symbol`, a list `tex`, and a link
    `shown_at` if its page's first view does not show it. Line breaks count as spaces.
    """
    own, shared = read_toml(package, "texts.toml"), read_toml(__package__, "shared_texts.toml")
    named = shared["paragraphs"] | own.get("paragraphs", {})

    def paragraphs(entries: list[str]) -> list[str]:
        return [" ".join(named.get(entry, entry).split()) for entry in entries]

    terms = {id: shared["terms"][id] for id in own["shared_terms"]} | own.get("terms", {})
    glossary = [term_from(id, term) for id, term in terms.items()]
    derivations = {view: paragraphs(texts) for view, texts in own.get("derivations", {}).items()}
    (introduction,) = paragraphs([own.get("introduction", "")])
    return introduction, paragraphs(own.get("mathematics", [])), derivations, glossary


def term_from(id: str, entry: dict[str, Any]) -> Term:
    """Return the term for a table of a TOML file."""
    definition, tex = " ".join(entry["definition"].split()), tuple(entry.get("tex", ()))
    return Term(
        id, entry["name"], definition, entry.get("symbol", ""), tex, entry.get("shown_at", "")
    )


def shared_terms() -> list[Term]:
    """Return all terms of `shared_texts.toml`, including those that no page lists."""
    entries = read_toml(__package__, "shared_texts.toml")["terms"]
    return [term_from(id, entry) for id, entry in entries.items()]


@cache
def read_toml(package: str, name: str) -> dict[str, Any]:
    """Read a TOML file in a package's folder."""
    return tomllib.loads(files(package).joinpath(name).read_text("utf-8"))
