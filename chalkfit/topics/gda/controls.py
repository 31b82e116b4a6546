"""The controls that the views of GDA share."""

from chalkfit.controls.data import DATA
from chalkfit.controls.kinds import Group, Item, declared
from chalkfit.i18n import N_

#: A view without a dial for the prior shows this control, once another view has set the prior.
CHOSEN_PRIOR = declared("prior", when=lambda now: now.settings.prior)
PICTURE = declared("picture", when=lambda now: len(now.data.features) > 1)


def controls(*more: Item) -> tuple[Item, ...]:
    """Return the controls of a view that draws the data. `more` goes into the collapsed group."""
    return DATA, "covariance", Group(N_("More about the model"), ("ddof", PICTURE, *more))
