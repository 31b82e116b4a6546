"""Where the app's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
#: The folder with app.py, pages/ and sample_data/: inside an installed package, else beside it.
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent
