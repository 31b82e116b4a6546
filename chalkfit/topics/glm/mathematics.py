"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glm.mathematics import ON_DESCENT
from chalkfit.drawing.glossary import BAYES, DESCENT, ROWS, WEIGHTS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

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

ASSUMED = N_(
    "**A GLM assumes** the family that you choose, and with it how the variance follows the "
    "mean. **It fails** when that is wrong: counts that vary more than their mean make Poisson's "
    "standard errors too small."
)

DERIVATIONS = {
    "family": (
        N_(
            r"**Putting a distribution in this form.** (1) Write its probability as $\exp$ of its "
            r"log: for Bernoulli, $\exp(y \log \varphi + (1 - y) \log(1 - \varphi))$. (2) What "
            r"multiplies $y$ is $\eta = \log \frac{\varphi}{1 - \varphi}$. (3) The rest, written "
            r"in $\eta$, is $-a(\eta) = -\log(1 + e^\eta)$. (4) Solving for the mean gives the "
            r"sigmoid. The same steps give $\eta^2/2$ for the Gaussian, $e^\eta$ for Poisson and "
            r"$\log \sum_k e^{\eta_k}$ for the multinomial."
        ),
        ASSUMED,
    ),
    "fit": (
        N_(
            r"**One gradient for all.** (1) A row's negative log-likelihood is $a(\eta) - "
            r"\eta\,T(y)$ plus a constant. (2) Its slope in $\eta$ is $a'(\eta) - T(y)$: "
            r"prediction minus outcome. (3) With $\eta = \theta^\top x$, the chain rule "
            "multiplies that by $x$. So least squares, logistic regression, Poisson regression "
            "and softmax regression all take the same step."
        ),
        ASSUMED,
    ),
    "posterior": (
        N_(
            r"**From Poisson classes to a sigmoid.** (1) $p(x \mid y = k) = e^{-\lambda_k} "
            r"\lambda_k^x / x!$. (2) In the ratio of the two, $x!$ cancels. (3) Its log is $x "
            r"\ln(\lambda_1/\lambda_0) + \lambda_0 - \lambda_1$, a straight line. (4) A "
            "probability is the sigmoid of its log-odds. **It assumes** that both classes are "
            "from one family. **It fails** if their dispersions differ, as for Gaussians of "
            "unequal variance."
        ),
    ),
}

GLOSSARY = (
    *ROWS,
    *WEIGHTS,
    *(term for term in DESCENT if term.id != "penalty"),
    *BAYES[1:],
    Term(
        "natural",
        N_("natural parameter"),
        N_("The one number that picks a distribution from its family. A GLM sets it to θᵀx."),
        "η",
        (r"\eta",),
    ),
    Term(
        "partition",
        N_("log-partition"),
        N_("What must be subtracted in the exponent to make the probabilities sum to 1."),
        "",
        (r"a(\eta)",),
    ),
    Term(
        "mean",
        N_("mean"),
        N_("The average outcome. It is the slope of the log-partition."),
        "",
        (r"a'(\eta)", r"\mu"),
    ),
    Term(
        "variance",
        N_("variance"),
        N_(
            "The mean squared distance of an outcome from the mean. It is the log-partition's "
            "curvature."
        ),
        "",
        (r"a''(\eta)",),
    ),
    Term(
        "statistic",
        N_("sufficient statistic"),
        N_("All that matters about an outcome; usually y itself."),
        "",
        (r"T(y)",),
    ),
    Term(
        "base",
        N_("base measure"),
        N_("The part of the probability that does not depend on η."),
        "",
        (r"b(y)",),
    ),
    Term(
        "lambda",
        N_("rate"),
        N_(
            "In a Poisson distribution, the mean count. On the penalty's dial, λ is the price on "
            "large weights."
        ),
        "λ",
        (r"\lambda",),
    ),
    Term("share", N_("class probability"), N_("The probability of a class."), "φ", (r"\varphi",)),
)
