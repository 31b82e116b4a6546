r"""Each page's derivation, in Markdown, in the symbols that its pictures use."""

from chalkfit.i18n import N_

DESCENT = N_(
    r"**Gradient descent** repeats $\theta \leftarrow \theta - \alpha \nabla J$. If no "
    r"eigenvalue of the Hessian $H$ ever exceeds $L$, every rate below $2/L$ converges. "
    r"**Stochastic "
    r"descent** takes the gradient $\nabla J_B$ of a batch $B$ of rows instead, and **momentum** "
    r"adds $\beta$ times the last step $\Delta\theta$. **Newton's method** jumps to the bottom of "
    r"the local quadratic, $\theta \leftarrow \theta - \alpha H^{-1} \nabla J$, with $\alpha = 1$ "
    r"unless damping halves it. A run has converged when the gradient is $10^{-8}$ of its first "
    r"size ($10^{-4}$ for stochastic descent)."
)
PENALTY = N_(
    r"An **L2 penalty** adds $\frac{\lambda}{2}\lVert w \rVert^2$ to $J$, where $w$ is $\theta$ "
    r"without the intercept. So $\nabla J$ gains $\lambda w$, and $H$ gains $\lambda I'$: the "
    r"identity with a 0 for the intercept."
)

LINEAR = (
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
    DESCENT,
    PENALTY,
)

LOGISTIC = (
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
    DESCENT,
    PENALTY,
)

OPTIMIZERS = (
    DESCENT,
    N_(
        r"**Newton in one variable.** The tangent of $f$ at $\theta$ meets zero at "
        r"$\theta - f(\theta)/f'(\theta)$. Taking $f = \ell'$ finds a root of $\ell'$, which is a "
        r"maximum if $\ell'' < 0$ there. Near it, each error is about a constant times the square "
        r"of the last, so the correct digits double. Far from it there is no guarantee."
    ),
    N_(
        r"**Descent is ascent.** $J = -\ell/m$ plus a constant, so $\theta - \alpha \nabla J$ and "
        r"$\theta + \frac{\alpha}{m} \nabla \ell$ are the same step."
    ),
    N_(
        r"**When to stop.** $\lVert \Delta\theta \rVert = \alpha \lVert \nabla J \rVert$ and "
        r"$|\Delta J| \approx \alpha \lVert \nabla J \rVert^2$, so a small rate makes both small "
        r"anywhere. The gradient does not depend on the rate, but it too is small along a flat "
        r"valley."
    ),
)

GLM = (
    N_(
        r"**The exponential family** is $p(y; \eta) = b(y) \exp(\eta^\top T(y) - a(\eta))$. It "
        r"sums "
        r"to 1 for every $\eta$. Differentiating that sum once gives $a'(\eta) = \mathrm E[T(y)]$, "
        r"and twice gives $a''(\eta) = \mathrm{Var}[T(y)]$."
    ),
    N_(
        r"**Three assumptions** make a model: $y \mid x$ is in the family, "
        r"$h(x) = \mathrm E[T(y) \mid x]$, and $\eta = \theta^\top x$. So $h(x) = a'(\theta^\top "
        r"x)$: "
        r"the identity, the sigmoid, the exponential or the softmax. The mean negative "
        r"log-likelihood $J$ always has $\nabla J = \frac1m X^\top (h - T(y))$ and "
        r"$H = \frac1m X^\top \operatorname{diag}(a'') X$, so it is convex. Poisson's $a''$ has no "
        r"bound, so there $L$ is estimated from the counts, and guarantees nothing."
    ),
    N_(
        r"**Why posteriors are logistic.** If both $p(x \mid y)$ come from one family with shared "
        r"dispersion, $b(x)$ cancels from their ratio. The log-odds are "
        r"$(\eta_1 - \eta_0)^\top T(x) - a(\eta_1) + a(\eta_0)$ plus those of the prior: linear "
        r"in $T(x)$."
    ),
    DESCENT,
)

ERM = (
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

GDA = (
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

NAIVE_BAYES = (
    N_(
        r"**The assumption.** Given the class, the features are independent: "
        r"$p(x \mid y) = \prod_j p(x_j \mid y)$. For $n$ yes-or-no features that takes $n$ "
        r"parameters per class, where a full table takes $2^n - 1$."
    ),
    N_(
        r"**Estimates are counts.** For a feature with $V$ values, $p(x_j = v \mid y = k) = "
        r"(m_{kv} + \alpha) / (m_k + \alpha V)$. At $\alpha = 0$ a value never seen in a class has "
        r"probability 0, and $\alpha = 1$ is Laplace smoothing. A number gets a Gaussian for each "
        r"class. The priors are not smoothed. Products are taken as sums of logs."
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

MULTICLASS = (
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
