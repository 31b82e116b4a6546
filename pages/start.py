"""The first screen."""

from chalkfit.scenes.views import start
from chalkfit.settings.pages import StartSettings
from chalkfit.ui import shell
from chalkfit.ui.doors import doors
from chalkfit.ui.page import Page

Page(StartSettings).play(start.scene)
doors([address for address in shell.PAGES if address])
