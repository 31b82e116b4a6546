"""Taking in a table, a course or a saved experiment. One that is refused changes nothing."""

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
from chalkfit.i18n import _, worded
from chalkfit.server.budget import bytes_to_read
from chalkfit.server.file_transfer import ReceivedFile
from chalkfit.server.scheduler import SCHEDULER
from chalkfit.server.tab_state import data_in
from chalkfit.settings.address import Address
from chalkfit.settings.data import DataSettings
from chalkfit.topics.catalog import TOPICS
from chalkfit.ui.session.bridge import need_records
from chalkfit.ui.session.courses import fetch_courses, take_course
from chalkfit.ui.session.state import FileToRead, RefusedFile, Session
from chalkfit.ui.session.uploads import keep_upload, not_loaded

from . import text
from .file_box import file_box

BOX = "data"


def any_file_box(session: Session, label: str) -> None:
    """A box for any file, and under it why the last one was refused."""
    file_box(BOX, label)
    if session.refused_file:
        with st.container(key="notice-file"):
            text.message(worded(session.refused_file.finding))


def read_later(session: Session, file: ReceivedFile | Upload, options: dict[str, Any]) -> None:
    """Ask for a file to be read, or read again, before the page is next drawn."""
    session.waiting_file = FileToRead(file, options)


def read_waiting_file(session: Session) -> None:
    """Go where it leads. If the run is cut short, the file waits for the next."""
    if received := session.transfers.received.get(BOX):
        read_later(session, received, {})
        session.transfers.remove(BOX, received)
    if not (waiting := session.waiting_file):
        return
    file, options = waiting
    need_records(session)
    if is_a_course := isinstance(file, ReceivedFile) and is_course(file.name, file.content):
        fetch_courses(session)
    with st.spinner(_("Reading the file")):
        try:
            with SCHEDULER.local_job(bytes_to_read(file.content)):
                if isinstance(file, Upload):
                    open_experiment(session, read_again(session, file, options), file)
                elif is_a_course:
                    name = take_course(session, load_course(file.require_content()))
                    session.visit(Address(TOPICS["lessons"].settings.of(course=name)))
                else:
                    open_experiment(session, read_new(session, file, options), file)
        except Refusal as refusal:
            refuse(session, waiting, not_loaded(file.name, refusal.finding), is_a_course)
        except Exception:  # unlike the end of a run, a fault must not be repeated
            session.waiting_file = None
            raise
        session.waiting_file = None


def open_experiment(session: Session, opened: Experiment, made_from: object) -> None:
    """Its data then follows the user to the other pages."""
    if opened.upload:
        keep_upload(session, opened.upload, made_from)
    session.visit(opened.address, picks_data=True)


def refuse(session: Session, waiting: FileToRead, finding: Finding, is_a_course: bool) -> None:
    """Say why under the box; or at the top, if it was the loaded file under other options."""
    if isinstance(file := waiting.file, Upload):
        session.tell(finding)
    else:
        is_table = not (file.refusal or is_a_course or is_experiment(file.content))
        session.refused_file = RefusedFile(finding, waiting if is_table else None)


def read_new(session: Session, file: ReceivedFile, options: dict[str, Any]) -> Experiment:
    """An experiment opens as saved; a table on the page that waits for it, or else on Data."""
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
    """With the columns that were last chosen for that file, if the browser has kept any."""
    query = session.store.records.get(f"reading/{id}", {}).get("columns", "")
    columns = replace(data_in(query), id=id) if query else DataSettings(id)
    return Address(TOPICS["data"].settings.of(**columns.values))


def read_again(session: Session, old: Upload, options: dict[str, Any]) -> Experiment:
    """The same file under other options, with the same target and features."""
    new, settings = Upload.read(old.name, old.content, options), session.settings
    before = settings.data if settings.data.id == old.id else DataSettings()
    after = settings_after_rereading(before, old.source, new.source)
    return Experiment(Address(replace(settings, data=replace(after, id=new.id))), new)
