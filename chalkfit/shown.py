"""What `chalkfit.view` returns: a view's numbers and words, for programs and notebooks."""

from contextlib import suppress
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from algorithms.findings import Finding, Refusal
from algorithms.lazy import lazy
from chalkfit.courses.built_in import question_of
from chalkfit.courses.handout import one_view
from chalkfit.data import DataError
from chalkfit.data.preparing.second_file import read_second
from chalkfit.data.preparing.selection import shown
from chalkfit.data.reading.data_frames import typed_column
from chalkfit.data.reading.structure.layout import unique_names
from chalkfit.data.source import reading_notes
from chalkfit.data.uploads.column_fixes import settlements
from chalkfit.data.uploads.upload import Upload, source_of
from chalkfit.export.locating import File, opened
from chalkfit.export.tables import every_step, predictions
from chalkfit.i18n import speaking, worded
from chalkfit.models.result_table import ResultTable
from chalkfit.player.packing import pack
from chalkfit.settings.address import Address
from chalkfit.topics.catalog import Result, compute


def computed(address: Address, upload: Upload | None) -> Result:
    """A question about the file has no buttons here, so its message says how to answer it."""
    try:
        return compute(address.settings, upload)
    except DataError as error:
        if not upload or error.kind != "question":
            raise
        answers = settlements(upload, error.finding.fields["question"])
        ways = " ".join(f"{label}: reading={options!r}." for label, options in answers)
        raise DataError(
            "question", "{question} {ways}", question=error.finding, ways=ways
        ) from None


class Shown:
    """One address and its fit. Column names that programs rely on are English in any language."""

    def __init__(
        self, address: Address, upload: Upload | None, messages: list[Finding], file: File | None
    ) -> None:
        self._address, self._upload, self._messages = address, upload, messages
        self._language = address.language or "en"
        with speaking(self._language):
            self._result = computed(address, upload)
            self._fit = self._result.fit_at(address)
        data = self._result.data
        #: The columns, as on the page, and how many rows the view uses.
        self.target, self.features = data.target.name or None, list(data.frame)
        self.rows = len(data.y)
        #: Classes go by their text. A DataFrame's own values come back in predictions.
        self._labels: dict[str, Any] = {}
        if (
            isinstance(file, pd.DataFrame)
            and upload
            and data.classes
            and data.target.source < file.shape[1]
        ):
            own = file.iloc[:, data.target.source].dropna().drop_duplicates()
            self._labels = {
                shown(upload.source, v): w for v, w in zip(typed_column(own), own, strict=True)
            }
        #: What a lesson may quote and check.
        self.facts = self._result.facts_at(address)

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
                reading_notes(source_of(settings.data, self._upload))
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
            return one_view(pack(scene), address, question_of(address.settings))

    @lazy
    def _sheets(self) -> list[ResultTable]:
        with speaking(self._language):
            sheets = list(self._result.sheets_at(self._address))
            with suppress(Refusal):  # the tab says why it has none
                if self._fit.subject:
                    sheets.append(self._fit.weights())
                    sheets.append(self._fit.score.sheet)
        return sheets
