"""The page on which a file is taken in, and its columns are given their roles."""

import streamlit as st

from chalkfit.controls.data import data_set, two_classes
from chalkfit.data.preparing import column_names, shown
from chalkfit.data.reading.columns import DOUBTS
from chalkfit.data.source import Source, reading_notes
from chalkfit.drawing.scene import Notice
from chalkfit.i18n import _, worded
from chalkfit.models.sheet import Sheet
from chalkfit.server.results import in_turn
from chalkfit.topics.catalog import compute, suited_pages, view_of
from chalkfit.topics.declaration import Topic

from . import text
from .cards import page_cards
from .experiments import open_experiment
from .figures import still
from .page import Page
from .uploading import override_reading, read_submitted, take_file

PREVIEW_ROWS = 8


def show(topic: Topic) -> None:
    """The table, the declared controls line by line, and the scene's pictures as stills."""
    page = Page(topic)
    read_submitted(page)
    settings, now = page.settings, page.widgets.now
    with st.sidebar:
        take_file()
        page.widgets.draw([data_set])
        override_reading()
        open_experiment()
    with page.refusing():
        show_table(page, now.source)
        for line in view_of(settings).controls:
            with st.container(horizontal=True):
                page.widgets.draw([line])
        scene = in_turn(now.data.memo, "features", lambda: compute(settings, now.upload).scene)
    text.note(*map(worded, now.data.notes[:12]), *scene.captions)
    with st.sidebar:
        page.widgets.draw([two_classes] if now.data.classes else [])
    for notice in scene.notices:
        page.notice(notice)
    text.section(_("Pages that suit this data"))
    page_cards(suited_pages(len(now.data.classes)), settings.selection)
    text.section(scene.timeline.labels[0])
    for i, (column, panel) in enumerate(zip(st.columns(4), scene.panels, strict=False)):
        with column:
            still(panel, f"feature{i}", 230)


def show_table(page: Page, source: Source) -> None:
    """What is in doubt, the first rows, and what was assumed."""
    table = source.table
    for doubt in [note for note in table.notes if note.kind in DOUBTS][:5]:
        page.notice(Notice(doubt))
    head = table.frame.iloc[:PREVIEW_ROWS, : text.MOST_COLUMNS]
    kinds = [_("number") if head[name].dtype == float else _("text") for name in head]
    rows = [
        [str(number), *("" if cell != cell else shown(source, cell) for cell in cells)]
        for number, cells in zip(table.rows, head.itertuples(index=False), strict=False)
    ]
    title = _("{rows:,} rows, {columns:,} columns").format(
        rows=len(table.frame), columns=table.frame.shape[1]
    )
    text.sheet(Sheet(title, [_("row"), *column_names(source)], [["", *kinds], *rows]))
    text.note(*[worded(note) for note in reading_notes(source) if note.kind not in DOUBTS][:25])
