"""Taking in a table or a saved experiment. One that is refused changes nothing."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from algorithms.findings import Finding
from chalkfit.courses.files import is_course
from chalkfit.courses.files import load as load_course
from chalkfit.data import DataError
from chalkfit.data.rereading import carried_over
from chalkfit.data.settling import is_linked_by
from chalkfit.data.upload import Upload
from chalkfit.export.experiment import Experiment, from_version_1, is_experiment, load
from chalkfit.i18n import _, worded
from chalkfit.server.budget import BUDGET, to_read
from chalkfit.server.desk import GIVEN, MINE
from chalkfit.server.parcels import Parcel
from chalkfit.settings.address import Address
from chalkfit.settings.base import DataSettings, Settings
from chalkfit.topics.catalog import TOPICS

from . import shell, text
from .file_box import file_box
from .keeping import adopt, not_loaded, unpack
from .session import Session, upload


class Refused(NamedTuple):
    """Why a file was not loaded. It is shown until the settings change."""

    settings: Settings
    finding: Finding
    #: A new table stays, with the options that were tried, for another way of reading it.
    attempt: tuple[Parcel, dict[str, Any]] | None


def take_file(session: Session, label: str, listing: bool = False) -> None:
    """A box for any file. What a control has asked to be read is read here too, in sight.

    A newer run can end this one at any line, so a file counts as unread until all is done.
    """
    state = st.session_state
    box = file_box("data", label, partial(forget, session) if listing else None)
    file, options = (box.parcel, {}) if box.parcel else state.get("unread", (None, {}))
    if file and (there := read(session, file, options)):
        staying = there.settings.page == session.topic.page and not there.position
        if staying:
            session.go(lambda _here: there)
        state.update(unread=(None, {}), not_loaded=None)
        if TOPICS[there.settings.page].views:
            state["chosen"] = there.settings.selection
        box.clear(file)
        if staying:
            st.rerun()
        page = shell.page_at(there.settings.page)
        st.switch_page(page, query_params=there.query | there.position)
    state["unread"] = None, {}
    box.clear(file)
    if (refused := state.get("not_loaded")) and refused.settings == session.settings:
        with st.container(key="notice-file"):
            text.message(worded(refused.finding))
    else:
        state["not_loaded"] = None


def read_again_if_asked(session: Session) -> None:
    """On any page: the loaded file under other options. Its settings go on with it."""
    state = st.session_state
    file, options = state.get("unread", (None, {}))
    if not isinstance(file, Upload) or session.topic.page == "data":  # that has `take_file`
        return
    if there := read(session, file, options):
        session.go(lambda _here: there, picks_data=True)
    else:
        session.messages.append(state.pop("not_loaded").finding)
    state["unread"] = None, {}
    if there:
        st.rerun()


def submit(file: Parcel | Upload, options: dict[str, Any]) -> None:
    """Ask for a file to be read, or read again, during the next run."""
    st.session_state["unread"] = file, options


def read(session: Session, file: Parcel | Upload, options: dict[str, Any]) -> Address | None:
    """Where a file leads, once there is room to read it; or else leave word of why not."""
    attempt = None
    try:
        with st.spinner(_("Reading the file")), BUDGET.room(to_read(file.content)):
            if isinstance(file, Upload):
                address, new = read_again(session, file, options)
            else:
                is_table = not (
                    file.refusal
                    or file.kept
                    or is_experiment(file.content)
                    or is_course(file.name, file.content)
                )
                attempt = (file, options) if is_table else None
                address, new = read_new(session, file, options)
            if new:
                adopt(new, file)
        return address
    except DataError as error:
        finding = not_loaded(file.name, error.finding)
        st.session_state["not_loaded"] = Refused(session.settings, finding, attempt)
        return None


def read_new(session: Session, parcel: Parcel, options: dict[str, Any]) -> Experiment:
    """A table, a course, an experiment, or what the browser kept."""
    name, content = parcel.name, parcel.opened()
    if parcel.kept:
        return on_its_page(session, unpack(content))
    if is_course(name, content):  # the Lessons page takes it in, once it has the desk
        course = st.session_state["opening"] = load_course(content)
        slot = GIVEN if course.for_students else MINE
        return Experiment(Address(TOPICS["lessons"].settings(course=slot)))
    if is_experiment(content):
        return load(content)
    old = from_version_1(session.address, name, content, options)
    return old or on_its_page(session, Upload.read(name, content, options))


def on_its_page(session: Session, file: Upload) -> Experiment:
    """The page that was waiting for just this file, or else the Data page."""
    waits = session.settings.is_upload and not upload()
    if session.settings.data == file.id or (waits and is_linked_by(file, session.settings.data)):
        settings = replace(session.settings, data=file.id)
        return Experiment(replace(session.address, settings=settings), file)
    return Experiment(Address(TOPICS["data"].settings(data=file.id)), file)


def read_again(session: Session, old: Upload, options: dict[str, Any]) -> Experiment:
    """The same file under other options, with the same target and features."""
    new, settings = Upload.read(old.name, old.content, options), session.settings
    before = settings.selection if settings.data == old.id else DataSettings()
    after = carried_over(before, old.source, new.source)
    return Experiment(Address(replace(settings, **vars(after) | {"data": new.id})), new)


def forget(session: Session, digest: str) -> None:
    """The browser has dropped a file, so the server does too."""
    state, file = st.session_state, upload()
    if not file or file.digest != digest:
        return
    for key in ("upload", "not_loaded", "inbox-second"):
        state.pop(key, None)
    if session.settings.is_upload:
        session.back_to_example()
    state["chosen"] = None


def paste_box() -> None:
    """Cells from the clipboard."""

    def use() -> None:
        submit(Parcel(_("pasted cells"), st.session_state["pasted"].encode()), {})

    with st.expander(_("Paste cells")), st.form("paste", clear_on_submit=True, border=False):
        st.text_area(_("Cells copied from a spreadsheet"), key="pasted")
        st.form_submit_button(_("Use these cells"), on_click=use)
