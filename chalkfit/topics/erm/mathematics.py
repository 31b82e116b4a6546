"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glossary import ROWS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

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

ASSUMED = N_(
    "**It assumes** that training rows and future rows are drawn independently from one "
    "distribution. **It fails** by underfitting if the set holds no good hypothesis, and by "
    "overfitting if the set is large and the rows are few."
)

DERIVATIONS = {
    "candidates": (
        N_(
            "**Empirical risk minimization, step by step.** (1) Fix a finite set of hypotheses "
            r"before looking at the labels. (2) For each, take the mean of $1\{h(x_i) \ne y_i\}$ "
            "over the rows. (3) Keep the minimizer. For regression, swap that indicator for the "
            "squared error."
        ),
        ASSUMED,
    ),
    "losses": (
        N_(
            "**Why not descend the 0-1 loss?** (1) A small move of the boundary changes no row's "
            "side, so the count stays put. (2) Its gradient is therefore 0 wherever it exists. "
            "(3) A smooth loss that lies above it has a slope everywhere, and pushing that down "
            "also caps the count. **It fails** to have the same minimum: a few far points can "
            "move a smooth loss's best boundary."
        ),
    ),
    "resamples": (
        N_(
            "**Why the gap closes.** (1) One hypothesis's training error is a mean of $m$ coin "
            r"tosses, and misses by more than $\gamma$ with probability at most $2e^{-2\gamma^2 "
            "m}$. (2) By the union bound, that any of $k$ does so is at most $k$ times as "
            r"likely. (3) If none does, the winner's true error is within $2\gamma$ of the best "
            "in the set."
        ),
        ASSUMED,
    ),
}

GLOSSARY = (
    *ROWS,
    Term(
        "hypothesis",
        N_("hypothesis"),
        N_(
            "One candidate rule for predicting the class. CS229 writes h, and the set of "
            "candidates H."
        ),
        "",
        (r"h",),
    ),
    Term(
        "winner",
        N_("empirical risk minimization"),
        N_("Choosing the hypothesis with the least training error, written ĥ."),
        "",
        (r"\hat h",),
    ),
    Term(
        "training",
        N_("training error"),
        N_(
            "The share of the training rows that a hypothesis gets wrong. Zhou calls it the "
            "empirical error."
        ),
        "",
        (r"\hat\varepsilon",),
    ),
    Term(
        "true",
        N_("true error"),
        N_(
            "The share of all possible rows that it gets wrong; also called the generalization "
            "error."
        ),
        "",
        (r"\varepsilon",),
    ),
    Term("zero_one", N_("0-1 loss"), N_("1 for a wrong class and 0 for a right one.")),
    Term(
        "logistic",
        N_("logistic loss"),
        N_("A smooth stand-in for the 0-1 loss, which grows with how wrong a score is."),
    ),
)
