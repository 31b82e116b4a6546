"""Drag the boundary, and read the loss."""

from chalkfit.controls.data import DATA, NOISE
from chalkfit.controls.kinds import Dial
from chalkfit.controls.models import handles
from chalkfit.drawing.glm.by_hand import HAND_FACTS, hand_scene
from chalkfit.i18n import N_
from chalkfit.models.glm.fitted import by_hand, fit_for_hand
from chalkfit.topics.declaration import View

SHARPNESS = Dial(
    "sharpness",
    N_("Sharpness"),
    (0.25, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 20),
    when=lambda now: by_hand(now.data, now.settings).window.flat,
)
VIEW = View(
    "hand",
    N_("Fit it yourself"),
    (DATA, handles),
    fit_for_hand,
    lambda fitted, s: hand_scene(fitted, s, s.hand, s.sharpness),
    dials=(SHARPNESS, NOISE),
    facts=HAND_FACTS,
)
