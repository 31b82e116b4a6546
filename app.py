"""Chalkfit's entry point: `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

sys.path.insert(0, str(Path(__file__).parent))

from chalkfit.ui import closing, server


def main() -> None:
    """One run of one session."""
    server.run()


app = st.App(main, routes=server.routes(), lifespan=closing.lifespan)
