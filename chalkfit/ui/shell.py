"""What surrounds every page: the navigation, the language and the styles."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from chalkfit.i18n import LANGUAGES, _, language
from chalkfit.paths import SITE
from chalkfit.player import styles
from chalkfit.topics.catalog import TOPICS

from .session import Leaving, choose_language, switch_language

STYLES = (Path(__file__).parent / "app.css").read_text("utf-8") + styles()


def page_at(address: str) -> StreamlitPage:
    """The page with this address."""
    script = SITE / "pages" / f"{address.replace('-', '_') or 'start'}.py"
    return st.Page(
        script, title=_(TOPICS[address].name), url_path=address or None, default=not address
    )


def run() -> None:
    """Show the navigation and the page that is asked for."""
    choose_language()
    page = st.navigation([page_at(address) for address in TOPICS], position="top")
    st.set_page_config(f"{page.title} · Chalkfit", "📐", "wide", initial_sidebar_state=264)
    st.html(f"<style>{STYLES}</style>")
    other = next(code for code in LANGUAGES if code != language.get())
    st.button(LANGUAGES[other], "speak", type="tertiary", on_click=switch_language, args=(other,))
    try:
        page.run()
    except Leaving as leaving:
        [there] = leaving.args
        st.switch_page(page_at(there.settings.page), query_params=there.query | there.position)
