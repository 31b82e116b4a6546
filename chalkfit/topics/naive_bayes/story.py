"""The product, in words."""

import numpy as np

from chalkfit.i18n import _
from chalkfit.i18n.formatting import from_log, sentences, short

from .evidence import Evidence


def standing(evidence: Evidence, frame: int) -> str:
    """Which class is ahead."""
    posterior = evidence.posteriors[frame]
    if np.isnan(posterior).any():
        return _("Every product is now 0, so no class can be chosen.")
    if np.isclose(posterior, posterior[k := int(posterior.argmax())]).sum() > 1:
        return _("The likeliest classes are tied.")
    said = _("“{name}” leads, with a posterior of {share}.")
    return said.format(name=short(evidence.data.classes[k], 16), share=evidence.share(frame, k))


@np.errstate(invalid="ignore")
def factor_by_factor(evidence: Evidence) -> list[str]:
    """What each frame's new factor says, between the two classes that end up in front."""
    names, told = [short(name, 16) for name in evidence.data.classes], []
    for frame, factors in enumerate(evidence.frames):
        label, logs, _workings = factors[-1]
        # The two that are compared must still be in the running.
        alive = np.isfinite(evidence.joints[max(frame - 1, 0)])
        pair = sorted([*evidence.rivals, *range(len(names))], key=lambda k: not alive[k])
        low, high = sorted([*dict.fromkeys(pair)][:2], key=logs.__getitem__)
        gap = logs[high] - logs[low]
        said = _("The factor for “{label}” is {ratio} times as large in “{high}” as in “{low}”.")
        if frame == 0:
            said = _(
                "Each product starts from its class's prior, before anything is known of the case."
            )
        elif np.isneginf(logs[alive]).any():
            low = int(np.where(alive, logs, 0).argmin())
            said = _(
                "The factor for “{label}” is 0 in “{low}”, which wipes out that whole product."
            )
        elif alive.sum() < 2:
            said = _("The factor for “{label}” cannot bring back a product that is 0.")
        elif gap < 0.005:
            said = _("The factor for “{label}” is the same in “{high}” and “{low}”: no evidence.")
        ratio = from_log(gap, 3) if np.isfinite(gap) else ""
        news = said.format(label=short(label, 32), ratio=ratio, high=names[high], low=names[low])
        told.append(sentences(news, standing(evidence, frame)))
    return told
