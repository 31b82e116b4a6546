"""The view in which the user drags the boundary and reads its loss."""

from chalkfit.controls.data import DATA, NOISE
from chalkfit.controls.kinds import declared
from chalkfit.controls.models import handles
from chalkfit.drawing.glm.by_hand import HAND_FACTS, hand_scene
from chalkfit.i18n import N_
from chalkfit.models.glm.fitted import by_hand, fit_for_hand
from chalkfit.topics.declaration import View

SHARPNESS = declared(
    "sharpness", when=lambda now: by_hand(now.data, now.settings).window.has_two_axes
)
VIEW = View(
    "hand",
    N_("Fit it yourself"),
    (DATA, handles),
    fit_for_hand,
    lambda fitted, s, _frames: hand_scene(fitted, s, s.hand, s.sharpness),
    dials=(SHARPNESS, NOISE),
    facts=HAND_FACTS,
)
