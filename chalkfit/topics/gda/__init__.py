"""Gaussian discriminant analysis."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .settings import GDASettings

MATHEMATICS = (
    N_(
        r"**The model.** $y = k$ with probability $\varphi_k$, and $x \mid y = k \sim "
        r"\mathcal N(\mu_k, \Sigma_k)$. Maximum likelihood makes $\varphi_k$ the class's share of "
        r"the rows, $\mu_k$ its mean, and a shared $\Sigma$ the mean of "
        r"$(x_i - \mu_{y_i})(x_i - \mu_{y_i})^\top$. The unbiased form divides by $m - K$ instead."
    ),
    N_(
        r"**The decision** is Bayes' rule: the class with the largest $p(x \mid y)\,p(y)$. With "
        r"one "
        r"$\Sigma$, the terms in $x^\top \Sigma^{-1} x$ cancel from the log-odds, which leaves "
        r"$p(y = 1 \mid x) = \sigma(\theta_0 + w^\top x)$ with $w = \Sigma^{-1}(\mu_1 - \mu_0)$ "
        r"and "
        r"$\theta_0 = \log \frac{\varphi_1}{\varphi_0} - \frac12 w^\top (\mu_0 + \mu_1)$. With a "
        r"covariance per class they do not cancel, and the boundary curves."
    ),
    N_(
        r"**Against logistic regression.** GDA implies a logistic posterior, but not the reverse. "
        r"The stronger assumption needs less data when it is true, and misleads when it is not."
    ),
)

TOPIC = Topic(
    GDASettings,
    N_("GDA"),
    N_("What if each class is a Gaussian?"),
    views_in(__name__, "estimate", "bayes", "generate", "duel"),
    MATHEMATICS,
)
