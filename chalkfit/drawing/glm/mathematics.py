"""Paragraphs that the mathematics of several pages shares."""

from chalkfit.i18n import N_

ON_DESCENT = N_(
    r"**Gradient descent** repeats $\theta \leftarrow \theta - \alpha \nabla J$. If no "
    r"eigenvalue of the Hessian $H$ ever exceeds $L$, every rate below $2/L$ converges. "
    r"**Stochastic "
    r"descent** takes the gradient $\nabla J_B$ of a batch $B$ of rows instead, and **momentum** "
    r"adds $\beta$ times the last step $\Delta\theta$. **Newton's method** jumps to the bottom of "
    r"the local quadratic, $\theta \leftarrow \theta - \alpha H^{-1} \nabla J$, with $\alpha = 1$ "
    r"unless damping halves it. A run has converged when the gradient is $10^{-8}$ of its first "
    r"size ($10^{-4}$ for stochastic descent)."
)

ON_PENALTIES = N_(
    r"An **L2 penalty** adds $\frac{\lambda}{2}\lVert w \rVert^2$ to $J$, where $w$ is $\theta$ "
    r"without the intercept. So $\nabla J$ gains $\lambda w$, and $H$ gains $\lambda I'$: the "
    r"identity with a 0 for the intercept."
)


OF_THE_SWEEP = N_(
    r"**Why 2/L, step by step.** (1) Near the optimum, $\nabla J \approx H(\theta - \theta^*)$. "
    r"(2) So a step multiplies the error along each eigenvector of $H$ by $1 - \alpha c$, where "
    r"$c$ is that direction's curvature. (3) Small $\alpha c$ crawls, $\alpha c > 1$ flips the "
    r"sign and zigzags, and $\alpha c > 2$ grows. (4) The steepest direction, $c = L$, sets the "
    r"limit, and the flattest sets the pace. A penalty adds $\lambda$ to each weight's curvature, "
    "and pulls it toward 0."
)
