"""What surrounds every page: the navigation, the styles and the static routes."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from streamlit.navigation.page import StreamlitPage

from chalkfit import limits
from chalkfit.i18n import N_, _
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
}

STYLES = (Path(__file__).parent / "app.css").read_text("utf-8") + (STATIC / "player.css").read_text(
    "utf-8"
)


# Starlette would pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * limits.UPLOAD_MB * 2**20


def assets() -> str:
    """Where the static files are served, under the server's own sub-path if it has one."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/assets" if base else "/assets"


def plotly_folder() -> Path:
    """The folder with the plotly.js that the Python package ships."""
    spec = find_spec("plotly")
    assert spec is not None and spec.origin is not None  # noqa: PT018
    return Path(spec.origin).parent / "package_data"


def routes() -> list[Mount]:
    """The player and Plotly come from this server, so nothing leaves the machine."""
    return [
        Mount(f"{assets()}/player", StaticFiles(directory=STATIC)),
        Mount(f"{assets()}/plotly", StaticFiles(directory=plotly_folder())),
    ]


def page_at(address: str) -> StreamlitPage:
    """The page with this address."""
    script = SITE / "pages" / f"{address.replace('-', '_') or 'start'}.py"
    return st.Page(
        script, title=_(PAGES[address].name), url_path=address or None, default=not address
    )


def run() -> None:
    """Show the navigation and the page that is asked for."""
    page = st.navigation([page_at(address) for address in PAGES], position="top")
    st.set_page_config(f"{page.title} · Chalkfit", "📐", "wide", initial_sidebar_state=264)
    st.html(f"<style>{STYLES}</style>")
    page.run()
