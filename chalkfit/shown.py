"""What `chalkfit.view` returns: a view's numbers and words, for programs and notebooks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlsplit

import pandas as pd

from algorithms.findings import Finding, Refusal
from algorithms.lazy import lazy
from chalkfit.courses.lessons import flattened, question_of
from chalkfit.data import DataError
from chalkfit.data.choosing import shown
from chalkfit.data.preparing import column_names, prepare
from chalkfit.data.reading.layout import unique_names
from chalkfit.data.second_file import read_second
from chalkfit.data.source import reading_notes
from chalkfit.data.upload import Upload, source_of, typed_column
from chalkfit.export.experiment import from_version_1, is_experiment, load
from chalkfit.export.offline import offline_page
from chalkfit.export.tables import every_step, predictions
from chalkfit.i18n import speaking, worded
from chalkfit.models.sheet import Sheet
from chalkfit.player.packing import pack
from chalkfit.settings.address import Address
from chalkfit.settings.base import UPLOAD, Changes, Need
from chalkfit.settings.codec import encode
from chalkfit.topics.catalog import TOPICS, compute, split_link, suited_pages

from . import limits

File: TypeAlias = str | PathLike[str] | pd.DataFrame


class Shown:
    """One address and its fit. Column names that programs rely on are English in any language."""

    def __init__(
        self, address: Address, upload: Upload | None, messages: list[Finding], file: File | None
    ) -> None:
        self._address, self._upload, self._messages = address, upload, messages
        self._language = address.language or "en"
        with speaking(self._language):
            self._result = compute(address.settings, upload)
            self._fit = self._result.fit_at(address)
        data = self._result.data
        #: The columns, as on the page, and how many rows the view uses.
        self.target, self.features = data.target.name or None, list(data.frame)
        self.rows = len(data.y)
        #: Classes go by their text. A DataFrame's own values come back in predictions.
        self._labels: dict[str, Any] = {}
        if isinstance(file, pd.DataFrame) and upload and data.classes:
            own = file.iloc[:, data.target.source].dropna().drop_duplicates()
            self._labels = {
                shown(upload.source, v): w for v, w in zip(typed_column(own), own, strict=True)
            }
        #: What a lesson may quote and check.
        self.facts = dict(flattened("", self._result.scene.facts))

    @property
    def weights(self) -> pd.DataFrame:
        """What the model learned, by term."""
        with speaking("en"):
            table = self._fit.weights().frame()
        return table.iloc[:, 1:].set_axis(pd.Index(table.iloc[:, 0]))

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table of results on the page, by its title."""
        return {sheet.title: sheet.frame() for sheet in self._sheets}

    @property
    def steps(self) -> pd.DataFrame:
        """Every run in the picture, step by step."""
        with speaking("en"):
            return every_step(self._result.fitted)

    @property
    def notes(self) -> list[str]:
        """Every note, notice and caption that the page shows, and this frame's narration."""
        settings, data, scene = self._address.settings, self._result.data, self._result.scene
        with speaking(self._language):
            read = (
                reading_notes(source_of(settings, self._upload))
                if self._upload or settings.page == "data"
                else []
            )
            frame = scene.timeline.frame_at(self._address.frame)
            found = [*self._messages, *read, *data.notes, *(n.finding for n in scene.notices)]
            said = [
                question_of(settings),
                *map(worded, found),
                *scene.narration[frame : frame + 1],
                *scene.captions,
                self._fit.described,
            ]
        return list(dict.fromkeys(filter(None, said + [sheet.note for sheet in self._sheets])))

    def predict(self, file: File, sheet: str | None = None) -> pd.DataFrame:
        """Each row of a file as it is, blank ones too, with the model's "prediction"."""
        if not self._fit.subject:
            raise DataError("no_model", "This view fits no model.")
        first = self._upload.reading if self._upload else {}
        given = (
            file
            if isinstance(file, pd.DataFrame)
            else read_second(*opened(file), self._fit.data, first, sheet).cells
        )
        with speaking("en"):
            table = predictions(
                self._fit, given.set_axis(unique_names([*map(str, given)], []), axis=1)
            )
        if self._labels:
            table["prediction"] = table["prediction"].map(lambda name: self._labels.get(name, name))
        return table

    def save(self, path: str | PathLike[str]) -> None:
        """Write the player as one HTML file, which needs no network and no Python."""
        Path(path).write_text(self._page(), "utf-8")

    def _repr_html_(self) -> str:
        """A frame keeps each player's styles and keys to itself."""
        style = "width: 100%; height: 640px; border: 0"
        attributes = f'title="Chalkfit" allow="fullscreen" style="{style}"'
        return f'<iframe {attributes} srcdoc="{escape(self._page())}"></iframe>'

    def _page(self) -> str:
        scene, address = self._result.scene, self._address
        with speaking(self._language):
            return offline_page(pack(scene), address, question_of(address.settings), scene.notices)

    @lazy
    def _sheets(self) -> list[Sheet]:
        with speaking(self._language):
            sheets = list(self._result.sheets_at(self._address))
            with suppress(Refusal):  # the tab says why it has none
                if self._fit.subject:
                    sheets.append(self._fit.weights())
                    sheets.append(self._fit.score.sheet)
        return sheets


def opened(path: str | PathLike[str]) -> tuple[bytes, str]:
    """A file's content and name. Reading stops just past what any limit allows."""
    with open(path, "rb") as file:
        return file.read(limits.EXPERIMENT_MB * 2**20 + 1), Path(path).name


def locate(
    link: str, file: File | None, target: str | None, features: Sequence[str] | None
) -> tuple[Address, Upload | None, list[Finding]]:
    """The address that the arguments of `view` amount to. What the link says has the last word."""
    (topic, pairs), upload, found = split_link(link), None, list[Finding]()
    explicit = set(pairs) - {"target"}
    if isinstance(file, pd.DataFrame):
        upload = Upload.of_frame(file)
    elif file is not None and is_experiment((given := opened(file))[0]):
        saved, upload = load(given[0])
        topic = topic if topic.page else TOPICS[saved.settings.page]
        same = topic.page == saved.settings.page
        settings = (
            saved.settings if same else topic.settings().changed(**vars(saved.settings.selection))
        )
        pairs = encode(settings) | (saved.position if same else {}) | pairs
    elif file is not None and (old := from_version_1(topic.read(pairs)[0], given[1], given[0], {})):
        upload, pairs = old.upload, pairs | encode(old.address.settings)
    elif file is not None:
        upload = Upload.read(given[1], given[0], {})
    if upload:
        # As after an upload in the app, whatever suited only the page's own example is dropped.
        is_own = pairs.get("data", "").startswith(UPLOAD)
        if is_own and pairs["data"] != upload.id:
            found.append(
                Finding(
                    "other_file",
                    "The link was made for another file, or another way of reading it. Check the "
                    "columns, or open the saved experiment instead.",
                )
            )
        pairs = ({} if is_own else encode(topic.settings().changed(data=upload.id))) | pairs
        pairs["data"] = upload.id
    if not topic.views:
        raise DataError("no_picture", "The page {page} has no picture.", page=[topic.page])
    address, messages = topic.read(pairs)
    with speaking(address.language or "en"):
        address = with_columns(address, upload, target, features, explicit)
    if upload and not topic.page:  # the first screen takes only its own example
        data = prepare(upload.source, address.settings, Need.ANY)
        return locate(
            f"{suited_pages(len(data.classes))[0]}?{urlsplit(link).query}", file, target, features
        )
    return address, upload, found + messages


def with_columns(
    address: Address,
    upload: Upload | None,
    target: str | None,
    features: Sequence[str] | None,
    explicit: set[str],
) -> Address:
    """As in the app, what suited the old columns is dropped, unless the link spells it out."""
    if target is None and features is None:
        return address
    names, wanted = (
        column_names(source_of(address.settings, upload)),
        [features] if isinstance(features, str) else features,
    )
    if unknown := [
        n
        for n in [target, *(() if wanted is None else wanted)]
        if n is not None and str(n) not in names
    ]:
        raise DataError(
            "unknown_column",
            "There is no column {columns}, only {names}.",
            columns=unknown,
            names=names,
        )
    changes: Changes = {} if target is None else {"target": names.index(str(target))}
    if wanted is not None:
        changes["features"] = tuple(dict.fromkeys(names.index(str(name)) for name in wanted))
    kept = {name: value for name, value in vars(address.settings).items() if name in explicit}
    return replace(address, settings=address.settings.changed(**kept | changes))
