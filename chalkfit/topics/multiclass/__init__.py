"""Many classes from binary classifiers."""

from chalkfit.i18n import N_
from chalkfit.topics.declaration import Topic, views_in

from .settings import MulticlassSettings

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

TOPIC = Topic(
    MulticlassSettings,
    N_("Multiclass"),
    N_("How do binary answers pick a class?"),
    views_in(__name__, "encode", "decode", "break_it", "design", "compare"),
    MATHEMATICS,
)
