"""Drag the boundary, and read the loss."""

from chalkfit.controls.data import DATA
from chalkfit.controls.models import handles
from chalkfit.drawing.glm.by_hand import hand_scene
from chalkfit.i18n import N_
from chalkfit.models.glm.fitted import fit_for_hand
from chalkfit.topics.declaration import View

VIEW = View(
    "hand",
    N_("Fit it yourself"),
    (DATA, handles),
    fit_for_hand,
    lambda fitted, s: hand_scene(fitted, s.hand, s.sharpness),
)
