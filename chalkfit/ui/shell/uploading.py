"""Loading a table, a course or a saved experiment. A file that is refused changes nothing."""

from dataclasses import replace
from typing import Any

import streamlit as st

from algorithms.findings import Finding, Refusal
from chalkfit.courses.files import is_course
from chalkfit.courses.files import load as load_course
from chalkfit.data.uploads.column_fixes import is_linked_by
from chalkfit.data.uploads.rereading import settings_after_rereading
from chalkfit.data.uploads.upload import Upload
from chalkfit.export.experiment import Experiment, from_version_1, is_experiment, load
from chalkfit.i18n import N_, _, worded
from chalkfit.live.tab_state import data_in
from chalkfit.server.budget import bytes_to_read
from chalkfit.server.file_transfer import ReceivedFile
from chalkfit.server.scheduler import SCHEDULER
from chalkfit.settings.address import Address
from chalkfit.settings.data import DataSettings
from chalkfit.storage.kept_files import MOST_FILES, kept_files
from chalkfit.topics.catalog import TOPICS
from chalkfit.ui.session.bridge import need_records
from chalkfit.ui.session.courses import fetch_courses, take_course
from chalkfit.ui.session.state import FileToRead, RefusedFile, Session, finishing
from chalkfit.ui.session.uploads import keep_upload, not_loaded

from . import text
from .file_box import file_box

BOX = "data"


def any_file_box(session: Session, label: str) -> None:
    """Show a box for any file, and under it why the last file was refused."""
    file_box(BOX, label)
    if refused := session.refused_file:
        with st.container(key="notice-file"):
            text.message(worded(refused.finding))
            if refused.replacement:
                agree = session.on_click(
                    read_later, session, refused.replacement, {}, may_replace=True
                )
                st.button(_("Replace my course"), on_click=agree)


def read_later(
    session: Session,
    file: ReceivedFile | Upload,
    options: dict[str, Any],
    may_replace: bool = False,
) -> None:
    """Ask for a file to be read, or read again, before the page is next drawn."""
    session.waiting_file = FileToRead(file, options, may_replace)


def read_waiting_file(session: Session) -> None:
    """Read the file that is waiting, and open it. If the run is cut short, the next one does."""
    if received := session.transfers.received.get(BOX):
        read_later(session, received, {})
        session.transfers.remove(BOX, received)
    if not (waiting := session.waiting_file):
        return
    file, options = waiting.file, waiting.options
    need_records(session)
    if is_a_course := isinstance(file, ReceivedFile) and is_course(file.name, file.content):
        fetch_courses(session)
    with st.spinner(_("Reading the file")), finishing(session.finish_file):
        try:
            with SCHEDULER.local_job(bytes_to_read(file.content)):
                if isinstance(file, Upload):
                    open_experiment(session, read_again(session, file, options), file)
                elif is_a_course:
                    course = load_course(file.require_content())
                    name = take_course(session, course, waiting.may_replace)
                    session.visit(Address(TOPICS["lessons"].settings.of(course=name)))
                else:
                    open_experiment(session, read_new(session, file, options), file)
        except Refusal as refusal:
            refuse(session, waiting, refusal, is_a_course)


def open_experiment(session: Session, opened: Experiment, made_from: object) -> None:
    """Open an experiment. Its data then goes with the user to the other pages."""
    before = kept_files(session.store)
    if opened.upload:
        keep_upload(session, opened.upload, made_from)
    session.visit(opened.address, picks_data=True)
    if gone := [old.name for old in before if f"file/{old.digest}" not in session.store.records]:
        sentence = N_("This browser keeps {count} files, so it has forgotten the oldest, {names}.")
        session.tell(Finding("forgotten", sentence, count=MOST_FILES, names=gone))


def refuse(session: Session, waiting: FileToRead, refusal: Refusal, is_a_course: bool) -> None:
    """Note why a file was refused, to be shown under the box or at the top of the page."""
    finding = not_loaded(waiting.file.name, refusal.finding)
    if isinstance(file := waiting.file, Upload):
        session.tell(finding)
    elif refusal.kind == "unsaved_draft":
        session.refused_file = RefusedFile(finding, None, file)
    else:
        is_table = not (file.refusal or is_a_course or is_experiment(file.content))
        session.refused_file = RefusedFile(finding, waiting if is_table else None)


def read_new(session: Session, file: ReceivedFile, options: dict[str, Any]) -> Experiment:
    """Read an experiment, or a table. A table opens on the page that needs it, or on Your data."""
    name, content, here = file.name, file.require_content(), session.address
    if is_experiment(content):
        return load(content)
    if old := from_version_1(here, name, content, options):
        return old
    upload = Upload.read(name, content, options)
    waits = here.settings.is_upload and not (
        session.upload and session.upload.id == here.settings.data.id
    )
    if waits and is_linked_by(upload, here.settings.data.id):
        return Experiment(here.with_values(data=upload.id), upload)
    return Experiment(data_page_of(session, upload.id), upload)


def data_page_of(session: Session, id: str) -> Address:
    """Return the address of Your data for a file, with the columns that were last chosen."""
    query = session.store.records.get(f"reading/{id}", {}).get("columns", "")
    columns = replace(data_in(query), id=id) if query else DataSettings(id)
    return Address(TOPICS["data"].settings.of(**columns.values))


def read_again(session: Session, old: Upload, options: dict[str, Any]) -> Experiment:
    """Read the same file with other options, keeping the target and the features."""
    new, settings = Upload.read(old.name, old.content, options), session.settings
    before = settings.data if settings.data.id == old.id else DataSettings()
    after = settings_after_rereading(before, old.source, new.source)
    return Experiment(Address(replace(settings, data=replace(after, id=new.id))), new)
