"""Chalkfit's entry point: `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

sys.path.insert(0, str(Path(__file__).parent))

from chalkfit.server.lifespan import lifespan
from chalkfit.server.routes import middleware, routes
from chalkfit.ui import startup


def main() -> None:
    """One run of one session."""
    startup.run()


app = st.App(main, routes=routes(), middleware=middleware(), lifespan=lifespan)
