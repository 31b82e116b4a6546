"""The list of pages, and `compute`, which turns settings into everything that a page shows."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from chalkfit.controls.kinds import Context
from chalkfit.data import DataError
from chalkfit.data.dataset import NO_DATA, Dataset
from chalkfit.data.preparing.pipeline import prepared
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.drawing.data_notices import file_notices, with_data_notes
from chalkfit.drawing.frames import in_frame
from chalkfit.drawing.role_notices import unused_roles
from chalkfit.drawing.scene import Detail, Scene, Term, completed
from chalkfit.i18n import N_
from chalkfit.models.fitted import Fitted
from chalkfit.models.frames import ALL_FRAMES, Frames
from chalkfit.models.result_table import ResultTable
from chalkfit.settings.address import Address
from chalkfit.settings.data import Need
from chalkfit.settings.page import Settings

from .declaration import Topic, View, shared_terms

TOPICS: dict[str, Topic] = {
    topic.page: topic
    for package in ("start", "linear", "logistic", "optimizers", "glm", "explain", "erm", "gda",
                    "naive_bayes", "multiclass", "validation", "code", "data", "lessons", "slide")
    for topic in [import_module(f"{__package__}.{package}").TOPIC]
}  # fmt: skip
#: The navigation's menus, with their pages. The first has no name, and its pages stand alone.
MENUS = {
    "": ("", "lessons"),
    N_("Predict a number"): ("linear", "explain", "glm"),
    N_("Predict a class"): ("logistic", "gda", "naive-bayes", "multiclass"),
    N_("Train and test"): ("optimizers", "validation", "erm"),
    N_("Your work"): ("data", "code"),
}
LISTED_PAGES = [page for pages in MENUS.values() for page in pages]


@dataclass(frozen=True, eq=False)
class Result:
    """One fit and its scene. Every table, download and script is read from here."""

    #: The data as the page prepared it.
    data: Dataset
    fitted: Fitted
    scene: Scene

    def fit_at(self, address: Address) -> Fitted:
        """Return the model that is shown in the address's frame."""
        return self.fitted.at(self.scene.timeline.frame_at(address.frame))

    def facts_at(self, address: Address) -> dict[str, Any]:
        """Return the results that a lesson may quote at the address's frame, without any NaN."""
        facts = in_frame(self.scene.facts, self.scene.timeline.frame_at(address.frame))
        own, estimates = dict(flattened("", facts)), flattened("", self.fit_at(address).estimates)
        facts = own | {name: value for name, value in estimates if name not in own}
        return {name: value for name, value in facts.items() if value == value}

    def only_facts(self) -> "Result":
        """Return a copy without the pictures, so that many can be cached."""
        return replace(self, scene=Scene([], self.scene.timeline, facts=self.scene.facts))

    def sheets_at(self, address: Address) -> Sequence[ResultTable]:
        """Return the tables of results at the address's frame."""
        tables = self.scene.tables
        return tables(self.scene.timeline.frame_at(address.frame)) if callable(tables) else tables


def flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Yield nested facts as plain values, under names such as gd_steps or weight_2."""
    if not isinstance(value, dict | list):
        yield name, value.item() if isinstance(value, np.generic) else value
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from flattened(f"{name}_{key}".lstrip("_"), item)


def all_terms() -> list[Term]:
    """Return every term once, with the link of a view that shows it."""
    found: dict[tuple[str, str], Term] = {}
    listed = [(term, page) for page in LISTED_PAGES if page for term in TOPICS[page].glossary]
    for term, page in [*listed, *((term, "") for term in shared_terms())]:
        link = term.shown_at or f"{page}?v=2"
        found.setdefault((term.name, term.definition), term._replace(shown_at=link))
    return [*found.values()]


def view_of(settings: Settings) -> View:
    """Return the view that these settings name."""
    return TOPICS[settings.page].views[settings.view]


def compute(
    settings: Settings,
    upload: Upload | None = None,
    frames: Frames = ALL_FRAMES,
    leave_out: Collection[Detail] = (),
) -> Result:
    """Prepare the data, fit, and draw. Raise a `Refusal` that names the cause if that fails."""
    view = view_of(settings)
    data = NO_DATA
    if view.uses_data(settings):
        data = prepared(source_of(settings.data, upload), settings)
    if view.draft_fit and "findings" in leave_out:
        fitted = view.draft_fit(data, settings, "exact_fit" not in leave_out)
    elif view.fits_each_frame:
        fitted = view.fit(data, settings, frames)
    else:
        fitted = view.fit(data, settings)
    draw = view.scene_without_curves if "curve" in leave_out else None
    scene = (draw or view.scene)(fitted, settings, frames)
    if view.draws_data and data is not NO_DATA:
        scene = with_data_notes(scene, data)
        scene = replace(scene, notices=[*unused_roles(data, fitted, view.ignores), *scene.notices])
        if upload and settings.is_upload and "findings" not in leave_out:
            notices = file_notices(upload, source_of(settings.data, upload), data, settings)
            scene = replace(scene, notices=notices + scene.notices)
    dials = view.dials_now(Context(settings, upload))
    dials = [replace(dial, stops=scene.stops.get(dial.setting, dial.stops)) for dial in dials]
    scene = replace(
        scene,
        panels=[completed(panel, leave_out) for panel in scene.panels],
        timeline=replace(scene.timeline, parameter=view.sweeps),
        glossary=TOPICS[settings.page].glossary,
        dials=[dial.state(settings, scene.automatic.get(dial.setting)) for dial in dials],
        handlers=scene.handlers | {dial.setting: dial.turn for dial in dials},
    )
    return Result(data, fitted, scene)


def page_and_pairs(link: str) -> tuple[str, dict[str, str]]:
    """Return the page's name and the parameters of a link, which may start at the page's name."""
    try:
        parts = urlsplit(link)
    except ValueError as error:
        raise DataError("no_link", "{link} is not a link.", link=[link[:60]]) from error
    path = parts.path.split("/")
    pairs = dict(parse_qsl(parts.query, keep_blank_values=True))
    page = path[-2] if len(path) > 1 and not path[-1] and path[-2] in TOPICS else path[-1]
    return page, pairs


def split_link(link: str) -> tuple[Topic, dict[str, str]]:
    """Return the topic and the parameters of a link. Raise if there is no such page."""
    page, pairs = page_and_pairs(link)
    if page not in TOPICS:
        names = [name for name in TOPICS if name]
        raise DataError(
            "unknown_page", "There is no page {page}, only {names}.", page=[page], names=names
        )
    return TOPICS[page], pairs


def suited_pages(n_classes: int) -> list[str]:
    """Return the pages that can model a target with this many classes. 0 means a number."""
    least = {Need.TWO_CLASSES: 2, Need.CLASSES: 2, Need.MANY_CLASSES: 3, Need.ANY: 0, Need.TABLE: 2}
    needs = {page: topic.settings().need for page, topic in TOPICS.items() if topic.mathematics}
    return [
        page
        for page, need in needs.items()
        if (n_classes == 0 if need is Need.NUMBER else n_classes >= least[need])
    ]
