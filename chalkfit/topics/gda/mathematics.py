"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glossary import BAYES, ROWS, WEIGHTS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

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

ASSUMED = N_(
    "**It assumes** that each class is one Gaussian and, unless you choose otherwise, that all "
    "share a covariance. **It fails** on skewed classes, on outliers, and with fewer rows than "
    r"features, where $\Sigma$ has no inverse."
)

DERIVATIONS = {
    "estimate": (
        N_(
            "**Gaussian discriminant analysis, step by step.** (1) The log-likelihood of rows "
            r"and labels together is $\sum_i \log \varphi_{y_i} + \sum_i \log \mathcal N(x_i; "
            r"\mu_{y_i}, \Sigma)$. (2) The first sum is largest when each $\varphi_k$ is its "
            r"class's share. (3) The slope of the second in $\mu_k$ is $\Sigma^{-1} \sum_{y_i = "
            r"k} (x_i - \mu_k)$, which is 0 at the class's mean. (4) Its slope in $\Sigma$ is 0 "
            "at the mean scatter about those means. No step needs an optimizer."
        ),
        ASSUMED,
    ),
    "bayes": (
        N_(
            r"**Bayes' rule, step by step.** (1) $p(x, y) = p(x \mid y)\,p(y)$. (2) Summing over "
            r"the classes gives $p(x)$. (3) Dividing gives $p(y \mid x)$. (4) The divisor is the "
            r"same for every class, so the argmax of $p(x \mid y)\,p(y)$ decides. A prior only "
            r"adds $\log \varphi_k$ to a class's score, so it slides the boundary."
        ),
        ASSUMED,
    ),
    "draw": (
        N_(
            "**Generative and discriminative.** (1) A discriminative model, such as logistic "
            r"regression, learns only $p(y \mid x)$. (2) A generative one learns $p(y)$ and $p(x "
            r"\mid y)$. (3) So it can draw a class, and then $x = \mu_y + Az$, with $z$ standard "
            r"normal and $AA^\top = \Sigma_y$."
        ),
        ASSUMED,
    ),
    "duel": (
        N_(
            "**How the duel is scored.** (1) Draw a training set of $m$ rows. (2) Fit both "
            "models on it. (3) Count each one's errors on rows that neither saw. (4) Repeat, and "
            "compare the mean of the paired differences with its standard error."
        ),
        ASSUMED,
    ),
    "fisher": (
        N_(
            r"**Fisher's linear discriminant, step by step.** Zhou calls it LDA. (1) Project "
            r"each row onto a direction $w$. (2) The projected means scatter by $w^\top S_b w$, "
            r"with $S_b = \sum_k m_k (\mu_k - \mu)(\mu_k - \mu)^\top$. The rows scatter about "
            r"them by $w^\top S_w w$, with $S_w = \sum_i (x_i - \mu_{y_i})(x_i - "
            r"\mu_{y_i})^\top$. (3) Their ratio $J$ is largest where $S_b w = J S_w w$. (4) For "
            r"two classes, $S_b w$ always points along $\mu_1 - \mu_0$, so $w \propto "
            r"S_w^{-1}(\mu_1 - \mu_0)$. As $S_w = m\Sigma$, that is the normal of GDA's "
            r"boundary. (5) $K$ classes give $K - 1$ directions."
        ),
        N_(
            r"For two classes Zhou leaves the factor $m_0 m_1 / m$ out of $S_b$, which changes "
            r"$J$ but not $w$. **It assumes** that the classes differ in their means. **It "
            r"fails** where they differ only in shape, as a ring around a blob does, and where "
            r"$S_w$ is singular."
        ),
    ),
}

GLOSSARY = (
    Term(
        "direction", N_("direction"), N_("The line that the rows are projected onto."), "", (r"w",)
    ),
    Term(
        "ratio",
        N_("ratio"),
        N_("The scatter between the projected classes, over that within them."),
        "",
        (r"J",),
    ),
    Term(
        "scatter",
        N_("scatter"),
        N_(
            "A sum of squared distances: of the class means from the overall mean, or of the "
            "rows from their class's mean."
        ),
        "",
        (r"S_b", r"S_w"),
    ),
    *ROWS,
    *WEIGHTS,
    *BAYES,
    Term(
        "mean",
        N_("mean"),
        N_("The average of a class's rows: the center of its Gaussian."),
        "μ",
        (r"\mu",),
    ),
    Term(
        "covariance",
        N_("covariance"),
        N_(
            "How much each feature varies, and how features vary together. It gives the ellipses "
            "their shape."
        ),
        "Σ",
        (r"\Sigma",),
    ),
    Term(
        "gaussian",
        N_("Gaussian"),
        N_("The bell-shaped, or normal, distribution."),
        "",
        (r"\mathcal N",),
    ),
    Term("query", N_("probe"), N_("A place in the picture that you ask the model about.")),
    Term("counts", N_("classes"), N_("How many classes there are. Zhou writes N."), "", (r"K",)),
    Term(
        "width",
        N_("number of features"),
        N_("How many features a row has. Zhou and later CS229 notes write d."),
        "",
        (r"n",),
    ),
    Term(
        "test",
        N_("test error"),
        N_("The share of wrong predictions among rows that the model was not trained on."),
    ),
)
