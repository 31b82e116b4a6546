"""Uploading a file, and choosing what to predict from what."""

import streamlit as st

from chalkfit.i18n import _, worded
from chalkfit.settings.pages import DataPageSettings, suited_pages
from chalkfit.ui import store, text
from chalkfit.ui.data_controls import choose_set
from chalkfit.ui.doors import doors
from chalkfit.ui.experiments import open_experiment
from chalkfit.ui.page import Page
from chalkfit.ui.preparing import choose_columns, show_features, show_relations, show_table
from chalkfit.ui.uploading import override_reading, read_submitted, take_file

page = Page(DataPageSettings)
read_submitted(page)
with st.sidebar:
    take_file()
    choose_set(page)
    override_reading()
    open_experiment()
with page.refusing():
    source = store.source(page.settings)
    show_table(page, source)
    choose_columns(page, source)
    data = store.dataset(page.settings)
text.note(*map(worded, data.notes[:12]))
show_relations(page, source, data)
text.section(_("Pages that suit this data"))
doors(suited_pages(len(data.classes)), page.settings.selection)
show_features(data)
