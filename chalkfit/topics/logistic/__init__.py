"""Logistic regression."""

from dataclasses import dataclass

from chalkfit.drawing.glm.mathematics import ON_DESCENT, ON_PENALTIES
from chalkfit.i18n import N_
from chalkfit.settings.models import TwoClassSettings
from chalkfit.topics.declaration import Topic, views_in


@dataclass(frozen=True)
class LogisticSettings(TwoClassSettings):
    page = "logistic"


MATHEMATICS = (
    N_(
        r"**The model.** The log-odds are linear: $\log \frac{p}{1 - p} = \theta^\top x$. So "
        r"$p = P(y = 1 \mid x) = h(x) = \sigma(\theta^\top x)$, with the sigmoid "
        r"$\sigma(z) = 1 / (1 + e^{-z})$. The boundary $h = \frac12$ is $\theta^\top x = 0$."
    ),
    N_(
        r"**The loss** is the mean negative log-likelihood, $J = -\frac{1}{m} \sum_i [y_i \log h_i "
        r"+ (1 - y_i) \log(1 - h_i)]$. Since $\sigma' = \sigma(1 - \sigma)$, "
        r"$\nabla J = \frac{1}{m} X^\top (h - y)$ and $H = \frac{1}{m} X^\top "
        r"\operatorname{diag}(h(1 - h)) X$. $J$ is convex but has no closed-form minimum, and if a "
        r"boundary separates the classes it has no minimum at all. Here $L$ is the bound that "
        r"$h(1 - h) \le \frac14$ gives: beyond $2/L$ a run may still converge, or it oscillates."
    ),
    N_(
        r"**The threshold** $t$ is a choice: predicting 1 when $h(x) > t$ puts the boundary at "
        r"$\theta^\top x = \log \frac{t}{1 - t}$, and trades false positives for false negatives. "
        r"Cutting a least-squares line at $\frac12$ also classifies, but squared error punishes a "
        r"point for being far on its correct side, so such points drag the boundary."
    ),
    ON_DESCENT,
    ON_PENALTIES,
)

TOPIC = Topic(
    LogisticSettings,
    N_("Logistic"),
    N_("Where is the boundary?"),
    views_in(__name__, "descent", "sweep", "by_hand", "threshold"),
    MATHEMATICS,
)
