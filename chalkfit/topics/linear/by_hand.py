"""The view in which the user drags the line and reads its loss."""

from chalkfit.controls.data import NOISE, data_controls
from chalkfit.controls.models import handles
from chalkfit.drawing.glm.by_hand import HAND_FACTS, hand_scene
from chalkfit.i18n import N_
from chalkfit.models.glm.fitted import fit_for_hand
from chalkfit.topics.declaration import View

VIEW = View(
    "hand",
    N_("Fit it yourself"),
    (data_controls(1), handles),
    fit_for_hand,
    lambda fitted, s, _frames: hand_scene(fitted, s, s.hand),
    dials=[NOISE],
    facts=HAND_FACTS,
)
