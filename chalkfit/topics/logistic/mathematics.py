"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glm.mathematics import OF_THE_SWEEP, ON_DESCENT, ON_PENALTIES
from chalkfit.drawing.glossary import DESCENT, ROWS, WEIGHTS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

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

STEPS = N_(
    "**Logistic regression, step by step.** (1) The model gives row $i$'s own label the "
    r"probability $h_i^{y_i} (1 - h_i)^{1 - y_i}$. (2) The log-likelihood $\ell$ sums the logs of "
    r"these, and the loss $J = -\ell/m$ is the cross-entropy. (3) By the chain rule the "
    r"sigmoid's slope cancels, and row $i$'s gradient is $(h_i - y_i)\,x_i$. (4) So rows that are "
    "confidently wrong pull hardest, and those that are confidently right hardly at all."
)

ASSUMED = N_(
    "**It assumes** independent rows, and log-odds that are linear in the features. **It fails** "
    "where the true boundary bends, unless you add polynomial terms; and where the classes are "
    "separable, as the weights then grow for ever unless you add a penalty."
)

DERIVATIONS = {
    "descent": (
        STEPS,
        ASSUMED,
    ),
    "sweep": (
        OF_THE_SWEEP,
        ASSUMED,
    ),
    "hand": (
        STEPS,
        ASSUMED,
    ),
    "threshold": (
        N_(
            "**Choosing a threshold.** (1) Calling a row positive risks a false positive with "
            "probability $1 - p$, and calling it negative risks a false negative with "
            "probability $p$. (2) If those cost $c_+$ and $c_-$, positive is cheaper when $p > "
            r"c_+ / (c_+ + c_-)$. (3) Equal costs give $\frac12$. Precision is the share of the "
            "rows called positive that are so, and recall the share of the positive rows that "
            "are found. The ROC curve traces every threshold."
        ),
        ASSUMED,
    ),
    "imbalance": (
        N_(
            r"**Class imbalance, step by step.** (1) With $m_+$ rare rows among $m$, always "
            r"answering the other class has the accuracy $1 - m_+/m$, and finds nothing. (2) The "
            r"fit learns those odds too. Calling a row positive when $\frac{h}{1 - h} > "
            r"\frac{m_+}{m_-}$ takes them out again, which moves the threshold to $m_+/m$. Zhou "
            r"calls this rescaling. (3) Weighting each row of class $k$ by $m / 2m_k$ has much "
            r"the same effect. (4) So do undersampling, which discards common rows, and "
            r"oversampling, which copies rare ones. (5) Each buys recall with precision."
        ),
        N_(
            "**It assumes** that a miss costs more than a false alarm. Afterwards a weighted or "
            "resampled $h$ is no longer the true probability. **It fails** if rows are copied "
            "before the split, as a copy is then tested on. Here half of each class is held out "
            "first."
        ),
    ),
}

GLOSSARY = (
    Term("accuracy", N_("accuracy"), N_("The share of all rows that are classified rightly.")),
    Term(
        "precision",
        N_("precision"),
        N_("Of the rows that are given a class, the share that have it."),
    ),
    Term("recall", N_("recall"), N_("Of the rows that have a class, the share that are found.")),
    Term("constant", N_("constant answer"), N_("Always the common class, whatever the features.")),
    *ROWS,
    *WEIGHTS,
    *DESCENT,
    Term("threshold", N_("threshold"), N_("The probability above which a row is called positive.")),
    Term(
        "false_positive",
        N_("false positive"),
        N_("A negative row that is called positive: a false alarm."),
    ),
    Term(
        "false_negative",
        N_("false negative"),
        N_("A positive row that is called negative: a miss."),
    ),
)
