"""Opening a saved experiment."""

import streamlit as st

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.export.experiment import load
from chalkfit.i18n import _, worded

from . import shell, text


def open_experiment() -> None:
    """An upload box. A good file leads to its page, and a bad one changes nothing."""
    file = st.file_uploader(
        _("Open a saved experiment"), "json", max_upload_size=limits.EXPERIMENT_MB
    )
    if not file:
        return
    try:
        address, upload = load(file.getvalue())
    except DataError as error:
        text.message(worded(error.finding))
        return
    session = st.session_state
    if upload:
        session["upload"], session["file"] = upload, (upload.name, upload.content, upload.options)
    query = address.query | address.position
    st.switch_page(shell.page_at(address.settings.page), query_params=query)
