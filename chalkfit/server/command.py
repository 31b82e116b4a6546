"""The `chalkfit` command."""

import sys

from streamlit.web import cli

from chalkfit.paths import SITE


def main() -> None:
    """Start the app, passing any flags through to `streamlit run`."""
    cli.main(["run", str(SITE / "app.py"), *sys.argv[1:]], prog_name="streamlit")
