"""What the server offers besides Streamlit's own routes. It imports nothing slow."""

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from chalkfit import limits
from chalkfit.player import STATIC, plotly_folder

# Starlette would pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * limits.UPLOAD_MB * 2**20


def assets() -> str:
    """Where the static files are served, under the server's own sub-path if it has one."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/assets" if base else "/assets"


def routes() -> list[Mount]:
    """The player and Plotly come from this server, so nothing leaves the machine."""
    return [
        Mount(f"{assets()}/player", StaticFiles(directory=STATIC)),
        Mount(f"{assets()}/plotly", StaticFiles(directory=plotly_folder())),
    ]
