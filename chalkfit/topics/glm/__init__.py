"""Generalized linear models."""

from chalkfit.drawing.glm.mathematics import ON_DESCENT
from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .settings import GLMSettings

MATHEMATICS = (
    N_(
        r"**The exponential family** is $p(y; \eta) = b(y) \exp(\eta^\top T(y) - a(\eta))$. It "
        r"sums "
        r"to 1 for every $\eta$. Differentiating that sum once gives $a'(\eta) = \mathrm E[T(y)]$, "
        r"and twice gives $a''(\eta) = \mathrm{Var}[T(y)]$."
    ),
    N_(
        r"**Three assumptions** make a model: $y \mid x$ is in the family, "
        r"$h(x) = \mathrm E[T(y) \mid x]$, and $\eta = \theta^\top x$. So $h(x) = a'(\theta^\top "
        r"x)$: "
        r"the identity, the sigmoid, the exponential or the softmax. The mean negative "
        r"log-likelihood $J$ always has $\nabla J = \frac1m X^\top (h - T(y))$ and "
        r"$H = \frac1m X^\top \operatorname{diag}(a'') X$, so it is convex. Poisson's $a''$ has no "
        r"bound, so there $L$ is estimated from the counts, and guarantees nothing."
    ),
    N_(
        r"**Why posteriors are logistic.** If both $p(x \mid y)$ come from one family with shared "
        r"dispersion, $b(x)$ cancels from their ratio. The log-odds are "
        r"$(\eta_1 - \eta_0)^\top T(x) - a(\eta_1) + a(\eta_0)$ plus those of the prior: linear "
        r"in $T(x)$."
    ),
    ON_DESCENT,
)

TOPIC = Topic(
    GLMSettings,
    N_("GLM"),
    N_("What recipe gives every model?"),
    views_in(__name__, "family", "fit", "posterior"),
    MATHEMATICS,
)
