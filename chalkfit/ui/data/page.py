"""The page on which a user loads a file, and gives its columns their types and roles."""

import streamlit as st

from algorithms.findings import Refusal
from chalkfit.controls.data import data_set, two_classes
from chalkfit.data.preparing.selection import column_names, display_text
from chalkfit.data.reading.column_notes import CORRECTIONS, is_doubt
from chalkfit.data.source import Source, reading_notes
from chalkfit.drawing.data_notices import reading_remedies
from chalkfit.drawing.scene import Notice
from chalkfit.i18n import _, worded
from chalkfit.models.result_table import ResultTable
from chalkfit.server.results import local_fit
from chalkfit.topics.catalog import compute, suited_pages, view_of
from chalkfit.topics.declaration import Topic
from chalkfit.ui.shell import text
from chalkfit.ui.shell.cards import page_cards
from chalkfit.ui.shell.figures import static_figure
from chalkfit.ui.shell.page import Page
from chalkfit.ui.shell.stored_work import keeping_question, stored_work
from chalkfit.ui.shell.uploading import any_file_box

from .column_editor import TYPE_NAMES, column_editor, type_of
from .derived_columns import derived_columns
from .reading_controls import paste_box, reading_controls

PREVIEW_ROWS = 6


def show(topic: Topic) -> None:
    """Show the table, the controls, and a picture of each of the first features."""
    page = Page(topic)
    session, settings, now = page.session, page.settings, page.widgets.now
    own = session.own_upload
    with page.stage:
        any_file_box(session, _("Your own CSV, text or Excel file, or a saved experiment"))
        keeping_question(session)
    with st.sidebar:
        page.widgets.draw([data_set])
        paste_box(session)
        reading_controls(session)
        classes = st.container()
        stored_work(session)
    with page.refusing():
        show_table(page, now.source)
        if own:
            column_editor(session, own)
        derived_columns(session, now.source)
        for line in view_of(settings).controls:
            with st.container(horizontal=True):
                page.widgets.draw([line])
        scene = now.data.cache.get(
            "features", local_fit(settings, own)(lambda: compute(settings, own).scene)
        )
    findings = [notice.finding for notice in scene.notices]
    notes = [
        note for note in now.data.notes if note not in findings and note.kind != "guessed_target"
    ]
    text.note(*map(worded, notes[:12]), scene.captions[-1])
    with classes:
        page.widgets.draw([two_classes] if now.data.classes else [])
    for notice in scene.notices:
        if notice.finding not in now.source.table.notes:  # those stand above the table
            page.notice(notice)
    text.section(_("Pages that suit this data"))
    page_cards(session, suited_pages(len(now.data.classes)), settings.data)
    text.section(scene.timeline.labels[0])
    for i, (column, panel) in enumerate(zip(st.columns(4), scene.panels, strict=False)):
        with column:
            static_figure(panel, f"feature{i}", 230)
    page.offer_remedies()


def show_table(page: Page, source: Source) -> None:
    """Show the open questions, each column's type, gaps and first rows, and what was assumed."""
    table, file = source.table, page.widgets.now.upload
    outcome = page.widgets.now.outcome  # a question that holds up the fit is asked by the page
    asked = outcome.finding.fields.get("question") if isinstance(outcome, Refusal) else None
    open_notes = [
        *filter(is_doubt, table.notes),
        *(n for n in table.notes if n.kind in CORRECTIONS),
    ]
    page.file_notices(
        [
            Notice(note, reading_remedies(file, note) if file else [], True)
            for note in open_notes
            if note is not asked
        ],
        4,
    )
    frame, marked = table.frame.iloc[:, : text.MOST_COLUMNS], page.settings.data.categorical
    types = ["category" if j in marked else type_of(source, j) for j in range(frame.shape[1])]
    rows = [
        [_("type"), *(_(TYPE_NAMES[type]) if type else _("undecided") for type in types)],
        [_("gaps"), *(f"{count:,}" for count in len(frame) - frame.count())],
    ]
    for number, cells in zip(
        table.rows, frame[:PREVIEW_ROWS].itertuples(index=False), strict=False
    ):
        rows.append(
            [str(number), *("" if cell != cell else display_text(source, cell) for cell in cells)]
        )
    title = _("{rows:,} rows, {columns:,} columns").format(
        rows=len(table.frame), columns=table.frame.shape[1]
    )
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        with st.container(key="preview", width="content"):
            text.sheet(ResultTable(title, [_("row"), *column_names(source)], rows))
        with st.container(key="assumed"):
            text.note(
                *[worded(note) for note in reading_notes(source) if note not in open_notes][:25]
            )
