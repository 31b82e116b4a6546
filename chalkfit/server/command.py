"""The `chalkfit` command."""

import os
from argparse import ArgumentParser

from streamlit.web import cli

from chalkfit.paths import SITE

#: Our own flags, each with the variable that it sets.
FLAGS = {"--workers": "CHALKFIT_WORKERS", "--upload-memory": "CHALKFIT_UPLOAD_MEMORY"}


def main() -> None:
    """Start the app, passing any other flags through to `streamlit run`."""
    parser = ArgumentParser("chalkfit", add_help=False, allow_abbrev=False)
    for flag, variable in FLAGS.items():
        parser.add_argument(flag, dest=variable, type=int, metavar="NUMBER")
    ours, theirs = parser.parse_known_args()
    os.environ.update({name: str(value) for name, value in vars(ours).items() if value is not None})
    cli.main(["run", str(SITE / "app.py"), *theirs], prog_name="streamlit")
