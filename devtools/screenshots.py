"""Take the manual's screenshots from the real app."""

from .browser import chromium
from .server import ROOT, serving

PICTURES = {"page.png": "linear?step=3", "lesson.png": "linear?view=sweep&lesson=divergence"}


def main() -> None:
    """Write each picture into docs/."""
    with serving() as server, chromium() as browser:
        for name, link in PICTURES.items():
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{server.url}/{link}")
            page.locator("[data-player][data-step]").wait_for()
            page.wait_for_timeout(3000)
            page.screenshot(path=ROOT / "docs" / name)


if __name__ == "__main__":
    main()
