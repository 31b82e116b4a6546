"""Linear regression."""

from chalkfit.drawing.glm.mathematics import ON_DESCENT, ON_PENALTIES
from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .settings import LinearSettings

MATHEMATICS = (
    N_(
        r"**The model.** With a leading 1 in $x$, $h(x) = \theta^\top x$. Over $m$ rows the loss "
        r"is $J(\theta) = \frac{1}{2m} \sum_i (h(x_i) - y_i)^2$, with gradient "
        r"$\nabla J = \frac{1}{m} X^\top (X\theta - y)$ and Hessian $H = \frac{1}{m} X^\top X$."
    ),
    N_(
        r"**The exact solution.** Setting $\nabla J = 0$ gives the normal equations "
        r"$X^\top X \theta = X^\top y$. They have one solution when the columns of $X$ are "
        r"independent. Chalkfit solves them by QR factorization, since inverting $X^\top X$ can "
        r"lose every digit. Descent heads for this same optimum, and diverges at any rate above "
        r"$2/L$."
    ),
    N_(
        r"**Why squares?** If $y = \theta^\top x$ plus Gaussian noise of variance $\sigma^2$, the "
        r"log-likelihood is $\ell(\theta) = -\frac{m}{2} \log 2\pi\sigma^2 - \frac{m}{\sigma^2} "
        r"J(\theta)$. So its maximum is the minimum of $J$, whatever $\sigma$ is. With $\theta$ "
        r"fixed, $p(y \mid x; \theta)$ is a density in $y$. With the data fixed it is a "
        r"likelihood of $\theta$, and its area need not be 1."
    ),
    ON_DESCENT,
    ON_PENALTIES,
)

TOPIC = Topic(
    LinearSettings,
    N_("Linear"),
    N_("Which line fits best?"),
    views_in(__name__, "descent", "sweep", "by_hand", "likelihood"),
    MATHEMATICS,
)
