"""Optimizers side by side, and up close."""

from chalkfit.drawing.glm.mathematics import ON_DESCENT
from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .settings import OptimizerSettings

MATHEMATICS = (
    ON_DESCENT,
    N_(
        r"**Newton in one variable.** The tangent of $f$ at $\theta$ meets zero at "
        r"$\theta - f(\theta)/f'(\theta)$. Taking $f = \ell'$ finds a root of $\ell'$, which is a "
        r"maximum if $\ell'' < 0$ there. Near it, each error is about a constant times the square "
        r"of the last, so the correct digits double. Far from it there is no guarantee."
    ),
    N_(
        r"**Descent is ascent.** $J = -\ell/m$ plus a constant, so $\theta - \alpha \nabla J$ and "
        r"$\theta + \frac{\alpha}{m} \nabla \ell$ are the same step."
    ),
    N_(
        r"**When to stop.** $\lVert \Delta\theta \rVert = \alpha \lVert \nabla J \rVert$ and "
        r"$|\Delta J| \approx \alpha \lVert \nabla J \rVert^2$, so a small rate makes both small "
        r"anywhere. The gradient does not depend on the rate, but it too is small along a flat "
        r"valley."
    ),
)

TOPIC = Topic(
    OptimizerSettings,
    N_("Optimizers"),
    N_("Which way down is fastest?"),
    views_in(__name__, "race", "tangents", "quadratic", "stopping"),
    MATHEMATICS,
)
