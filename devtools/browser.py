"""Finding a browser. Run as a module, it installs Chromium if there is none."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def installed() -> str | None:
    """The browser that CHALKFIT_BROWSER names, or one on this system."""
    names = (os.environ.get("CHALKFIT_BROWSER", ""), *CANDIDATES)
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """A headless browser. With none on the system this is Playwright's, or else it fails."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed(), args=flags)
        yield browser
        browser.close()


@contextmanager
def firefox() -> Iterator[Browser]:
    """The system's Firefox, over WebDriver BiDi. It reports no messages of websockets."""
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=shutil.which("firefox-esr") or shutil.which("firefox"),
            firefox_user_prefs={"ui.prefersReducedMotion": 1},
        )
        yield browser
        browser.close()


def install() -> None:
    """Debian's package when root on Debian, otherwise Playwright's own build."""
    if installed():
        return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update"], check=True)
        subprocess.run(["apt-get", "install", "-y", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
