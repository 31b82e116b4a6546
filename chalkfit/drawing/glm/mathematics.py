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
