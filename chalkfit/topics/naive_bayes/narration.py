"""The sentences that describe the product of naive Bayes."""

import numpy as np

from chalkfit.i18n import _
from chalkfit.i18n.formatting import from_log, sentences, short

from .evidence import Evidence


def describe_leader(evidence: Evidence, frame: int) -> str:
    """Say which class has the highest posterior at a frame."""
    posterior = evidence.posteriors[frame]
    if np.isnan(posterior).any():
        return _("Every product is now 0, so no class can be chosen.")
    if np.isclose(posterior, posterior[k := int(posterior.argmax())]).sum() > 1:
        return _("The likeliest classes are tied.")
    template = _("“{name}” leads, with a posterior of {share}.")
    return template.format(name=short(evidence.data.classes[k], 16), share=evidence.share(frame, k))


@np.errstate(invalid="ignore")
def describe_factors(evidence: Evidence) -> list[str]:
    """Say how each frame's new factor compares the two classes that end up likeliest."""
    names = [short(name, 16) for name in evidence.data.classes]
    narrated = []
    for frame, factors in enumerate(evidence.frames):
        label, logs, _workings = factors[-1]
        # Compare classes whose products are not yet zero.
        nonzero = np.isfinite(evidence.joints[max(frame - 1, 0)])
        pair = sorted([*evidence.rivals, *range(len(names))], key=lambda k: not nonzero[k])
        low, high = sorted([*dict.fromkeys(pair)][:2], key=logs.__getitem__)
        gap = logs[high] - logs[low]
        template = _(
            "The factor for “{label}” is {ratio} times as large in “{high}” as in “{low}”."
        )
        if frame == 0:
            template = _(
                "Each product starts from its class's prior, before anything is known of the case."
            )
        elif np.isneginf(logs[nonzero]).any():
            low = int(np.where(nonzero, logs, 0).argmin())
            template = _(
                "The factor for “{label}” is 0 in “{low}”, which wipes out that whole product."
            )
        elif nonzero.sum() < 2:
            template = _("The factor for “{label}” cannot bring back a product that is 0.")
        elif gap < 0.005:
            template = _(
                "The factor for “{label}” is the same in “{high}” and “{low}”: no evidence."
            )
        ratio = from_log(gap, 3) if np.isfinite(gap) else ""
        effect = template.format(
            label=short(label, 32), ratio=ratio, high=names[high], low=names[low]
        )
        narrated.append(sentences(effect, describe_leader(evidence, frame)))
    return narrated
