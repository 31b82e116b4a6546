"""Firefox and WebKit as the system has them. Selenium drives them."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from devtools.server import kill


def program(*names: str) -> str:
    """The first of these on the PATH. Left to itself, Selenium would download one."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise SystemExit(f"Install {names[0]} first; .ci/run shows how on Debian.")


@contextmanager
def firefox() -> Iterator[WebDriver]:
    """Headless."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    """WebKitGTK's small browser, on a virtual screen."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            number = next(screen.stdout or iter(())).strip()
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(
                program("WebKitWebDriver"), env=os.environ | {"DISPLAY": f":{number}"}
            )
            driver: Any = webdriver.WebKitGTK(options, service)
            # A frozen page answers nothing, not even `quit`, and this driver would wait for ever.
            driver.command_executor.client_config.timeout = 90
            try:
                yield driver
            finally:
                kill(service.process)
        finally:
            screen.terminate()
