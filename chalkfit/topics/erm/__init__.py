"""Empirical risk minimization."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .settings import ERMSettings

MATHEMATICS = (
    N_(
        r"**Empirical risk minimization** picks, from a set of hypotheses, the $\hat h$ with the "
        r"least mean loss on the training rows. For regression the loss is usually the squared "
        r"error. For classification it is $1\{h(x) \ne y\}$, whose mean is the training error "
        r"$\hat\varepsilon(h)$."
    ),
    N_(
        r"**Smooth stand-ins.** With the margin $z = \pm\theta^\top x$ signed so that positive is "
        r"correct, the 0-1 loss is $1\{z \le 0\}$. The logistic loss $\log_2(1 + e^{-z})$ and the "
        r"squared loss $(1 - z)^2$ lie above it and have slopes. The squared loss rises again "
        r"for points that are very correct."
    ),
    N_(
        r"**The winner is flattered.** For one fixed $h$, $\hat\varepsilon(h)$ is an unbiased "
        r"estimate of the true error $\varepsilon(h)$. The least of $k$ such estimates is not. By "
        r"Hoeffding's inequality, with probability $1 - \delta$ all $k$ are within "
        r"$\sqrt{\frac{1}{2m} \log \frac{2k}{\delta}}$ of the truth, so the gap closes as $m$ "
        r"grows."
    ),
)

TOPIC = Topic(
    ERMSettings,
    N_("ERM"),
    N_("Does the training error tell the truth?"),
    views_in(__name__, "candidates", "losses", "resamples"),
    MATHEMATICS,
)
