"""Linear regression."""

from chalkfit.scenes.views import linear
from chalkfit.settings.pages import LinearSettings
from chalkfit.ui import mathematics
from chalkfit.ui.data_controls import choose_data
from chalkfit.ui.fit_controls import axes_shown, choose_fit
from chalkfit.ui.page import Page

page = Page(LinearSettings)
choose_fit(page, choose_data(page, axes_shown(page)))
page.show(linear.scene, mathematics.LINEAR)
