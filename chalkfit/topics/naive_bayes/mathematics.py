"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glossary import BAYES, ROWS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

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
        r"class. Zhou smooths the priors too. Products are taken as sums of logs."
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

ASSUMED = N_(
    "**It assumes** that the features are independent within each class. **It fails** where they "
    "are not: its posteriors become too extreme, though its choice of class is often still "
    "right."
)

DERIVATIONS = {
    "product": (
        N_(
            r"**Naive Bayes, step by step.** (1) Bayes' rule needs $p(x \mid y)$, but most "
            "combinations of values never occur in the data. (2) Conditional independence "
            r"replaces it with $\prod_j p(x_j \mid y)$. (3) Each factor is estimated by counting "
            "within a class. (4) Multiply them with the prior, and divide by the sum over the "
            "classes."
        ),
        ASSUMED,
    ),
    "smoothing": (
        N_(
            "**Laplace smoothing, step by step.** (1) A value that is missing from a few rows "
            "need not be impossible. (2) So pretend that each of the $V$ values was seen "
            r"$\alpha$ more times in every class. (3) The total grows by $\alpha V$, so the "
            "estimates still sum to 1. (4) They tend to the plain counts as rows are added, and "
            r"to $1/V$ as $\alpha$ grows."
        ),
        ASSUMED,
    ),
    "copies": (
        N_(
            "**Counting twice, step by step.** (1) The log-odds are those of the prior, plus "
            r"$\log \frac{p(x_j \mid y = 1)}{p(x_j \mid y = 0)}$ for each feature. (2) A copy is "
            "certain once the original is known, so its true term is 0. (3) Naive Bayes adds the "
            "original's term again instead."
        ),
        ASSUMED,
    ),
    "text": (
        N_(
            "**A spam filter, step by step.** (1) Count each dictionary word in each class of "
            "mail. (2) Smooth the counts, as most words are rare. (3) Multiply the prior by a "
            "factor for each word of the message. With 50,000 words that takes 50,000 numbers "
            "for each class, where a table of all possible messages would take $2^{50000} - 1$."
        ),
        ASSUMED,
    ),
}

GLOSSARY = (
    *ROWS,
    *BAYES,
    Term(
        "factor",
        N_("factor"),
        N_(
            "How likely one feature's value is in a class. CS229 writes φ with the feature and "
            "the class below it, and Zhou P(xᵢ | c)."
        ),
        "",
        (r"p(x_j\mid y)",),
    ),
    Term(
        "product",
        N_("product"),
        N_(
            "The prior times all the factors. Naive Bayes predicts the class whose product is "
            "largest."
        ),
        "",
        (r"\prod",),
    ),
    Term(
        "smoothing",
        N_("smoothing"),
        N_(
            "A number added to every count, so that none is 0. With 1 it is Laplace smoothing, "
            "which Zhou calls the Laplacian correction."
        ),
        "α",
    ),
    Term(
        "independent",
        N_("independent"),
        N_("Knowing one feature says nothing about another, once the class is known."),
    ),
)
