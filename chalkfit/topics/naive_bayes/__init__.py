"""Naive Bayes, on tables and on text."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .settings import BayesSettings

MATHEMATICS = (
    N_(
        r"**The assumption.** Given the class, the features are independent: "
        r"$p(x \mid y) = \prod_j p(x_j \mid y)$. For $n$ yes-or-no features that takes $n$ "
        r"parameters per class, where a full table takes $2^n - 1$."
    ),
    N_(
        r"**Estimates are counts.** For a feature with $V$ values, $p(x_j = v \mid y = k) = "
        r"(m_{kv} + \alpha) / (m_k + \alpha V)$. At $\alpha = 0$ a value never seen in a class has "
        r"probability 0, and $\alpha = 1$ is Laplace smoothing. A number gets a Gaussian for each "
        r"class. The priors are not smoothed. Products are taken as sums of logs."
    ),
    N_(
        r"**Text.** The multinomial model draws each word of a message from its class's "
        r"distribution. The Bernoulli model asks of every dictionary word whether it is there, so "
        r"absent words count too. In Chinese, each two neighboring characters stand for a word."
    ),
    N_(
        r"**The cost.** Dependent features are counted again. With $c$ copies, a feature's share "
        r"of the log-odds is multiplied by $c$, so the posterior is too sure of itself."
    ),
)

TOPIC = Topic(
    BayesSettings,
    N_("Naive Bayes"),
    N_("How far does counting get you?"),
    views_in(__name__, "product", "smoothing", "copies", "spam_filter"),
    MATHEMATICS,
)
