"""Build the wheel, install it afresh, and watch a fit through its command, outside the checkout."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from .browser import chromium
from .server import ROOT, serving

DARK_PAPER = "rgb(18, 23, 29)"


def main() -> None:
    """Fails unless the pages, the bundled data and the theme all came along."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "build", "--outdir", name, str(ROOT)], check=True)
        venv.create(folder / "venv", with_pip=True)
        scripts, [wheel] = folder / "venv" / "bin", folder.glob("*.whl")
        subprocess.run([scripts / "pip", "install", "-q", "--no-compile", wheel], check=True)
        with serving([str(scripts / "chalkfit")], folder=folder) as server, chromium() as browser:
            page = browser.new_page(color_scheme="dark")
            page.goto(f"{server.url}/gda?data=penguins")
            player = page.wait_for_selector("[data-player][data-step]", timeout=120_000)
            paper = player and player.evaluate("node => getComputedStyle(node).backgroundColor")
            if paper != DARK_PAPER:
                raise SystemExit(f"The packaged theme was not applied: the paper is {paper}.")
    print("The wheel runs outside the checkout.")


if __name__ == "__main__":
    main()
