"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glossary import OVERFITTING, ROWS, WEIGHTS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

MATHEMATICS = (
    N_(
        r"**The candidates** are least squares for a number and logistic regression for classes, "
        r"on polynomial terms and with the penalty $\frac{\lambda}{2}\|w\|^2$. The error is the "
        r"mean squared error, which is twice the other pages' $J$, or the share of misclassified "
        r"rows."
    ),
    N_(
        "**Nothing may leak.** The scaling, the values that fill gaps and the levels of a "
        "category are learned from each fold's training rows alone. A level that those lack "
        "counts as the base level."
    ),
)

ASSUMED = N_(
    "**It assumes** that rows are independent, and like those to come. **It fails** on rows in "
    "time order, or with near copies: a held-out row then has a twin among the training rows."
)

DERIVATIONS = {
    "sweep": (
        N_(
            r"**Model selection, step by step.** (1) A higher degree or a smaller $\lambda$ can "
            r"fit its training rows at least as closely, so the training error cannot choose. "
            r"(2) Measure each candidate on rows that it has not seen. (3) That error falls "
            r"while the model is underfitting, and rises once it learns noise. (4) Choose the "
            r"lowest, and train it on all rows."
        ),
        ASSUMED,
    ),
    "folds": (
        N_(
            r"**Cross-validation, step by step.** (1) Deal the rows into $k$ folds, each class "
            r"in proportion: stratified sampling. (2) Train on all folds but one, and predict "
            r"that one. (3) Do so for each fold, and average over all rows. Hold-out does it "
            r"once, and leave-one-out has $k = m$. (4) For least squares without a penalty, one "
            r"fit gives leave-one-out: row $i$'s residual becomes $r_i / (1 - H_{ii})$, with the "
            r"hat matrix $H = X (X^\top X)^{-1} X^\top$."
        ),
        ASSUMED,
    ),
    "variance": (
        N_(
            r"**The bias-variance decomposition.** (1) Each training set gives another fit $h$; "
            r"call their mean $\bar h$. (2) Write $h - y = (h - \bar h) + (\bar h - y)$. (3) "
            r"Squared and averaged over the training sets, the cross term vanishes: $E(h - y)^2 "
            r"= E(h - \bar h)^2 + (\bar h - y)^2$. (4) The first term is the variance. The "
            r"second is the squared bias plus the noise of $y$, which data alone cannot tell "
            r"apart."
        ),
        N_(
            "**It assumes** that the resamples are like new data. **It fails** in part for a "
            "fixed table, whose draws with replacement repeat rows and so overstate the "
            "variance. With so few resamples, one wild fit also moves their mean."
        ),
    ),
    "winner": (
        N_(
            r"**Why the winner's score flatters it.** (1) Each validation error $v_j$ is the "
            r"candidate's true error plus luck. (2) Choosing the least favors good luck: $E "
            r"\min_j v_j \le \min_j E\,v_j$. (3) The test rows had no part in the choice, so the "
            r"winner's error on them is unbiased. (4) Choose again after seeing it, and they "
            r"have become validation rows."
        ),
        N_(
            "**It assumes** that the test set is used once. **It fails** to say much if that set "
            "is small: a single split can go either way."
        ),
    ),
    "compare": (
        N_(
            r"**Comparing learners.** (1) Give all the same folds, so that a hard fold is hard "
            r"for each. (2) Count the rows that only the first gets wrong, $a$, and only the "
            r"second, $b$. (3) If they are equally good, $a - b$ has a standard error of about "
            r"$\sqrt{a + b}$, as in McNemar's test. (4) Here a lead counts if it is twice that. "
            r"GDA shares one covariance, and naive Bayes has Laplace smoothing."
        ),
        ASSUMED,
    ),
}

GLOSSARY = (
    *ROWS,
    *(term for term in WEIGHTS if term.id == "hypothesis"),
    OVERFITTING,
    Term("underfitting", N_("underfitting"), N_("Being too simple to follow the real pattern.")),
    Term(
        "training",
        N_("training error"),
        N_("The error on the rows that a model learned from. Zhou also calls it empirical error."),
    ),
    Term(
        "validation",
        N_("validation error"),
        N_("The error on held-out rows that are used to choose a model."),
    ),
    Term(
        "test",
        N_("test set"),
        N_("Rows that take no part in training or choosing, and judge the final model."),
    ),
    Term(
        "fold",
        N_("fold"),
        N_("One of the parts that the rows are dealt into. Each is held out once."),
    ),
    Term("candidate", N_("candidate"), N_("One of the models to choose from.")),
    Term("bias", N_("bias"), N_("How far the mean of many fits is from the truth.")),
    Term(
        "variance",
        N_("variance"),
        N_("How much the fit changes from one training set to the next."),
    ),
    Term(
        "penalty",
        N_("L2 penalty λ"),
        N_("A price on large weights, which makes the fit stiffer."),
        "λ",
        (r"\lambda",),
    ),
)
