"""The views of /naive-bayes."""

from chalkfit.data.dataset import Dataset
from chalkfit.scenes.counting.mail import mail_scene
from chalkfit.scenes.counting.table_case import TableCase
from chalkfit.scenes.counting.table_views import copies_scene, product_scene, smoothing_scene
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import BayesSettings

VIEWS = {"product": product_scene, "smoothing": smoothing_scene, "copies": copies_scene}


def scene(data: Dataset, settings: BayesSettings) -> Scene:
    """The view that the settings ask for."""
    if settings.view == "text":
        return mail_scene(data, settings)
    return VIEWS[settings.view](TableCase(data, settings))
