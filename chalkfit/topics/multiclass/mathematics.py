"""The texts of this page: its mathematics, each view's derivation, and its glossary."""

from chalkfit.drawing.glossary import ROWS
from chalkfit.drawing.scene import Term
from chalkfit.i18n import N_

MATHEMATICS = (
    N_(
        r"**Encoding.** A code $M$ has a row for each of $K$ classes. Column $j$ trains a binary "
        r"classifier $f_j$ on the classes marked $+1$ against those marked $-1$; a 0 sits out. "
        r"One-vs-rest and one-vs-one are codes too, of $K$ and $K(K-1)/2$ columns."
    ),
    N_(
        r"**Decoding.** The answers $b_j = \operatorname{sign} f_j(x)$ form a word, and the class "
        r"with the nearest row wins. In Hamming distance a 0 costs $\frac12$. Loss-based decoding "
        r"uses the margins $f_j(x)$ themselves. A tie goes to the larger summed margin, "
        r"$\sum_j M_{kj} f_j(x)$."
    ),
    N_(
        r"**Correction.** If any two rows of a binary code differ in at least $d$ places, any "
        r"$\lfloor (d - 1)/2 \rfloor$ wrong answers are corrected. Zeros weaken this: a classifier "
        r"that never saw the true class may side with its rival. And the promise is empty if "
        r"columns are unlearnable or fail together."
    ),
)

DISTANCE = N_(
    "**Why distance corrects errors.** (1) After $e$ wrong answers, the word is $e$ away from "
    "the true class's row. (2) Any other row was at least $d$ away from that one, so it is at "
    "least $d - e$ from the word. (3) The true class still wins if $e < d - e$, that is, if $e "
    r"\le \lfloor (d - 1)/2 \rfloor$."
)

ASSUMED = N_(
    "**A code assumes** that each split can be learned, and that the classifiers err on "
    "different cases. **It fails** when columns repeat, or ask for a split that the classifier "
    "cannot draw."
)

DERIVATIONS = {
    "encode": (
        N_(
            "**Error-correcting output codes, step by step.** (1) Choose some ways to split the "
            "classes in two. (2) Write each as a column of $+1$ and $-1$; a ternary code also "
            "has 0 for a class that sits out. (3) Relabel the rows by each column, and train a "
            "classifier on it. (4) Each class's row is now the word that they should answer for "
            "it."
        ),
        ASSUMED,
    ),
    "decode": (
        N_(
            "**Decoding, step by step.** (1) Ask every classifier. (2) Where a class's entry "
            "agrees with the answer, $M_{kj} b_j = 1$ and the column costs 0; where it disagrees "
            "it costs 1. (3) Add these for the Hamming distance, and take the nearest class. In "
            "one-vs-one that is the class with the most votes. One-vs-rest takes the largest of "
            "its $K$ scores instead."
        ),
        ASSUMED,
    ),
    "break": (
        DISTANCE,
        ASSUMED,
    ),
    "design": (
        DISTANCE,
        ASSUMED,
    ),
    "compare": (
        N_(
            "**What each strategy costs.** (1) One-vs-rest trains $K$ classifiers, each on all "
            "rows. (2) One-vs-one trains $K(K-1)/2$, but each row serves only $K - 1$ of them. "
            "(3) A code trains one for each column. (4) Softmax fits all classes in one model. "
            "One-vs-rest **fails** for a class that lies between others, since no line parts it "
            "from the rest."
        ),
    ),
}

GLOSSARY = (
    *ROWS,
    Term(
        "classifier",
        N_("classifier"),
        N_(
            "A model for two classes. Each column of the code trains one, and the sign of its "
            "margin f(x) is its answer."
        ),
        "",
        (r"f_j", r"f_k"),
    ),
    Term(
        "word",
        N_("code word"),
        N_(
            "A class's row of the code: the answers that the classifiers should give for it. "
            "Zhou calls the code the coding matrix."
        ),
        "",
        (r"M",),
    ),
    Term(
        "answer", N_("answer"), N_("What one classifier says of a case: +1 or −1."), "", (r"b_j",)
    ),
    Term(
        "hamming",
        N_("Hamming distance"),
        N_("In how many places two words differ. A 0 counts ½."),
        "",
        (r"d_H", r"d_{\min}"),
    ),
    Term(
        "euclidean",
        N_("Euclidean distance"),
        N_("The straight distance between two words, taken as points."),
        "",
        (r"d_E",),
    ),
    Term(
        "margin",
        N_("margin"),
        N_("A classifier's score before its sign is taken: the farther from 0, the surer."),
    ),
)
