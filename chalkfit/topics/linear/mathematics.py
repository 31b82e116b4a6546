"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glm.mathematics import OF_THE_SWEEP, ON_DESCENT, ON_PENALTIES
from chalkfit.drawing.glossary import DENSITY, DESCENT, OVERFITTING, ROWS, WEIGHTS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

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

ASSUMED = N_(
    "**It assumes** that the mean of $y$ is linear in the weights, and for its standard errors "
    "that the noise is independent and of one size. **It fails** on a curve that the features "
    "cannot make, on outliers, which squaring magnifies, and on collinear columns, whose weights "
    "cannot be told apart."
)

DERIVATIONS = {
    "descent": (
        N_(
            "**Least squares, step by step.** (1) Row $i$ misses by $h(x_i) - y_i$, and costs "
            r"half its square. (2) By the chain rule its gradient is $(h(x_i) - y_i)\,x_i$: rows "
            r"with a large miss or a large $x$ pull hardest. (3) Descent subtracts $\alpha$ times "
            "the mean of these, which CS229 calls the LMS rule. (4) With one feature, setting "
            r"that mean to 0 gives the slope $\sum_i (x_i - \bar x)(y_i - \bar y) / \sum_i (x_i - "
            r"\bar x)^2$ and the intercept $\bar y - \theta_1 \bar x$. That is the analytical "
            "solution; descent is the numerical one."
        ),
        ASSUMED,
    ),
    "sweep": (
        OF_THE_SWEEP,
        ASSUMED,
    ),
    "hand": (
        N_(
            "**Why there is one best line.** (1) $J$ is a sum of squares of terms that are "
            r"linear in $\theta$, so it is a bowl. (2) Around its bottom, $J(\theta) = J^* + "
            r"\frac12 (\theta - \theta^*)^\top H (\theta - \theta^*)$. (3) So the loss falls all "
            "along the straight slide from your line to the best one, and twice as far away "
            "costs four times as much."
        ),
        ASSUMED,
    ),
    "likelihood": (
        N_(
            r"**Maximum likelihood, step by step.** (1) Suppose $y_i = \theta^\top x_i + e_i$, "
            "with independent Gaussian noise $e_i$. (2) The density of all the targets is the "
            "product of their bells. (3) Its log is a sum, and each bell's log is $-(y_i - "
            r"\theta^\top x_i)^2 / 2\sigma^2$ plus a constant. (4) So making the data likeliest "
            "is making the squared error least."
        ),
        ASSUMED,
    ),
    "local": (
        N_(
            r"**Locally weighted regression, step by step.** (1) For a query $x$, row $i$ gets "
            r"the weight $w_i = \exp(-\|x_i - x\|^2 / 2\tau^2)$. (2) Minimize $\sum_i w_i (y_i - "
            r"\theta^\top x_i)^2$, which gives $X^\top W X \theta = X^\top W y$. (3) Predict "
            r"$\theta^\top x$, and forget $\theta$. (4) As $\tau$ grows, all weights near 1, and "
            r"every query gets the ordinary line. The weights count as $(\sum_i w_i)^2 / \sum_i "
            r"w_i^2$ equal rows."
        ),
        N_(
            r"The ordinary line is **parametric**: once $\theta$ is known, the rows can go. This "
            r"is **non-parametric**, and needs them all for each query. **It assumes** only that "
            r"the curve is smooth. **It fails** where few rows are near: with a small $\tau$, "
            r"beyond the data, or in many dimensions."
        ),
    ),
}

GLOSSARY = (
    *ROWS,
    *(term for term in WEIGHTS if term.id != "sigmoid"),
    *DESCENT,
    OVERFITTING,
    Term("query", N_("query"), N_("The place at which a prediction is wanted.")),
    Term(
        "closeness",
        N_("weighted rows"),
        N_("A row's weight is 1 at the query, and falls toward 0 with its distance."),
        "",
        (r"w_i",),
    ),
    Term(
        "bandwidth",
        N_("bandwidth"),
        N_("How far from the query a row still counts."),
        "τ",
        (r"\tau",),
    ),
    Term(
        "residual", N_("residual"), N_("The gap between a row's target and the prediction for it.")
    ),
    Term(
        "noise",
        N_("noise"),
        N_("How far targets scatter about the line: the standard deviation of each bell."),
        "σ",
        (r"\sigma",),
    ),
    DENSITY,
)
