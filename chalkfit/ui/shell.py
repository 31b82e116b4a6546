"""What surrounds every page: the navigation, the language and the styles."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from chalkfit.i18n import LANGUAGES, N_, _, language
from chalkfit.paths import SITE
from chalkfit.player import STATIC


class Entry(NamedTuple):
    """A page's name in the navigation, and the question that it answers."""

    name: str
    question: str


PAGES = {
    "": Entry(N_("Start"), N_("Chalkfit: watch a model learn to tell good melons from bad")),
    "linear": Entry(N_("Linear"), N_("Which line fits best?")),
    "logistic": Entry(N_("Logistic"), N_("Where is the boundary?")),
    "optimizers": Entry(N_("Optimizers"), N_("Which way down is fastest?")),
    "glm": Entry(N_("GLM"), N_("What recipe gives every model?")),
    "erm": Entry(N_("ERM"), N_("Does the training error tell the truth?")),
    "gda": Entry(N_("GDA"), N_("What if each class is a Gaussian?")),
    "naive-bayes": Entry(N_("Naive Bayes"), N_("How far does counting get you?")),
    "multiclass": Entry(N_("Multiclass"), N_("How do binary answers pick a class?")),
    "data": Entry(N_("Data"), N_("What is in your data?")),
    "lessons": Entry(N_("Lessons"), N_("Where should a class begin?")),
}

STYLES = (Path(__file__).parent / "app.css").read_text("utf-8") + (STATIC / "player.css").read_text(
    "utf-8"
)


def page_at(address: str) -> StreamlitPage:
    """The page with this address."""
    script = SITE / "pages" / f"{address.replace('-', '_') or 'start'}.py"
    return st.Page(
        script, title=_(PAGES[address].name), url_path=address or None, default=not address
    )


def choose_language() -> None:
    """The link's language when a session begins, or else the browser's; then the user's."""
    if "language" not in st.session_state:
        browser = "zh" if (st.context.locale or "").startswith("zh") else "en"
        asked = st.query_params.get("lang")
        st.session_state["language"] = asked if asked in LANGUAGES else browser
    language.set(st.session_state["language"])


def run() -> None:
    """Show the navigation and the page that is asked for."""
    choose_language()
    page = st.navigation([page_at(address) for address in PAGES], position="top")
    st.set_page_config(f"{page.title} · Chalkfit", "📐", "wide", initial_sidebar_state=264)
    st.html(f"<style>{STYLES}</style>")
    other = next(code for code in LANGUAGES if code != language.get())
    st.button(
        LANGUAGES[other],
        "speak",
        type="tertiary",
        on_click=st.session_state.update,
        kwargs={"language": other},
    )
    page.run()
