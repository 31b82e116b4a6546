"""An upload outlives its session, as the browser keeps it and sends it again when asked."""

import json
import time
from typing import Any

import streamlit as st

from algorithms.findings import Finding
from chalkfit.data import DataError
from chalkfit.data.upload import Upload
from chalkfit.export.experiment import DAMAGE, described
from chalkfit.i18n import _
from chalkfit.server.budget import BUDGET, to_read
from chalkfit.server.parcels import Inbox, Parcel
from chalkfit.server.requests import UPLOADS

from .component import mounted
from .session import Session, upload

#: Seconds that a browser has to begin its answer.
PATIENCE = 20


def adopt(file: Upload, made_from: Parcel | Upload) -> None:
    """Make it this session's file, if the server has room."""
    UPLOADS[file.token] = st.session_state["upload"] = BUDGET.admit(file, made_from)
    st.session_state.pop("sought", None)


def unpack(kept: bytes) -> Upload:
    """What the browser kept."""
    line, _break, content = kept.partition(b"\n")
    try:
        return described(json.loads(line), content)
    except DataError:
        raise
    except DAMAGE as error:
        raise DataError("damaged_file", "What this browser kept of it is damaged.") from error


def not_loaded(name: str, reason: Finding) -> Finding:
    """The message about any file that was refused."""
    return Finding("unread", "{name} was not loaded. {reason}", name=[name], reason=reason)


def keep_upload(session: Session, status: Any) -> None:
    """If the address names a file that the session lacks, ask the browser once, and wait for it."""
    state, file, slot = st.session_state, upload(), st.container(key="scripts-keeper")
    wanted = session.settings.data
    lacking = session.settings.is_upload and not (file and file.id == wanted)
    if lacking and state.get("sought", ("",))[0] != wanted:
        state["sought"] = wanted, Inbox(), time.monotonic() + PATIENCE
    asking = state["sought"][1] if lacking else None
    if file or asking:
        kept = file and {key: getattr(file, key) for key in ("id", "digest", "name", "token")}
        request = {"wanted": wanted, "ticket": asking.ticket} if asking else {}
        with slot:
            mounted("files/keeper", "keeper", {"upload": kept} | request)
    if asking:
        with status, st.spinner(_("Fetching your file from this browser")):
            restore(session, asking, state["sought"][2])


def wait_for(inbox: Inbox, deadline: float) -> None:
    """Until the browser has answered, or has not begun to in time."""
    pulse = st.empty()
    while not inbox.parcel and (inbox.busy.is_set() or time.monotonic() < deadline):
        time.sleep(0.05)
        pulse.empty()  # lets Streamlit end this run for a newer one


def restore(session: Session, inbox: Inbox, deadline: float) -> None:
    """The page below stays as it is meanwhile, and its player keeps any gesture that waits."""
    wait_for(inbox, deadline)
    if (parcel := inbox.parcel) and (parcel.content or parcel.refusal):
        try:
            with BUDGET.room(to_read(parcel.content)):
                return adopt(unpack(parcel.opened()), parcel)
        except DataError as error:
            session.messages.append(not_loaded(parcel.name, error.finding))
    st.session_state["sought"] = session.settings.data, None, 0
    return None
