"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glm.mathematics import ON_DESCENT
from chalkfit.drawing.glossary import DESCENT, ROWS, WEIGHTS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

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

ASSUMED = N_(
    "**All of them assume** a smooth, convex loss, whose only valley leads to the optimum. "
    "**Descent can fail** once the rate exceeds $2/L$, and crawls when columns differ greatly "
    "in scale, which standardizing cures."
)

DERIVATIONS = {
    "race": (
        N_(
            "**What each runner pays.** (1) The loss is a mean over rows, so its gradient is "
            "too. (2) Batch descent takes the whole mean: one pass over the data for each step. "
            "(3) Mini-batch and stochastic descent take a few rows or one. That is right on "
            "average and far cheaper, but noisy, so their rate must decay. (4) Momentum sums the "
            "steps, so zigzags cancel and the way along a valley builds up. (5) Newton's method "
            "divides by the curvature, which takes few steps but a matrix for each."
        ),
        ASSUMED,
    ),
    "tangents": (
        N_(
            r"**Newton's method, step by step.** (1) Near $\theta$, $\ell'(\theta + d) \approx "
            r"\ell'(\theta) + \ell''(\theta)\,d$. (2) That is 0 at $d = -\ell'/\ell''$. (3) Go "
            "there, and repeat. **It assumes** that the tangent is a fair guide all the way to "
            "the root. **It fails** where the tangent is nearly flat, can cycle, and finds a "
            "minimum as readily as a maximum."
        ),
    ),
    "quadratic": (
        N_(
            r"**Newton's bowl, step by step.** (1) Taylor's formula gives $J(\theta + d) \approx "
            r"J + \nabla J^\top d + \frac12 d^\top H d$. (2) This bowl's gradient, $\nabla J + H "
            r"d$, is 0 at $d = -H^{-1} \nabla J$. (3) For least squares the bowl is exact, so one "
            "step is enough. **It fails** far from the optimum, where the loss hardly curves, "
            "so the bowl is too wide and the jump too long; damping then halves the "
            "step until the loss falls."
        ),
    ),
    "stopping": (
        N_(
            r"**Stopping rules, step by step.** (1) The way left is about $H^{-1} \nabla J$, "
            r"which descent never computes. (2) So it watches the change in $\theta$, the change "
            "in the objective, or the size of the gradient. (3) Each stands in well only if the "
            "curvature is not small and, for the first two, the rate is not either. **They "
            "fail** in a flat valley, and a rule on the signed fall of $J$ even calls a rising "
            "loss converged."
        ),
    ),
}

GLOSSARY = (
    *ROWS,
    *WEIGHTS,
    *DESCENT,
    Term(
        "tangent",
        N_("tangent"),
        N_("The straight line that touches a curve at one point, with its slope there."),
    ),
    Term(
        "slope",
        N_("root"),
        N_("A place where a function is 0. At a root of the slope ℓ′, the curve ℓ is level."),
        "ℓ′",
        (r"\ell'",),
    ),
    Term(
        "bend",
        N_("second derivative"),
        N_("How quickly the slope changes. It is negative where the curve bends down."),
        "ℓ″",
        (r"\ell''",),
    ),
    Term(
        "tolerance",
        N_("tolerance"),
        N_("The size below which a stopping rule calls a change small enough."),
        "ε",
    ),
)
