"""What adding or removing a derived column changes."""

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.choosing import chosen_columns
from chalkfit.data.source import Source
from chalkfit.settings.base import Changes, Settings
from chalkfit.settings.kinds import Derived


def adding(source: Source, settings: Settings, rule: Derived) -> Changes:
    """It becomes a feature. "Above a value", or anything made of the target, becomes the target."""
    rules = tuple(dict.fromkeys([*settings.derived, rule]))
    if len(rules) > limits.DERIVED:
        raise DataError("limit", "At most {limit} columns can be derived.", limit=limits.DERIVED)
    place = len(source.types) - len(settings.derived) + rules.index(rule)
    target, features = chosen_columns(source, settings)
    if rule.operation != "above" and target not in rule.parents:
        return {"derived": rules, "features": tuple(dict.fromkeys([*features, place]))}
    akin = {j for j, other in source.derived.items() if {*other.parents} & {*rule.parents}}
    fair = tuple(j for j in features if j not in {place, *rule.parents, *akin})
    return {"derived": rules, "target": place, "features": fair or None}


def removing_last(source: Source, settings: Settings) -> Changes:
    """If it was the target, the column that it came from is the target again."""
    place, rule = max(source.derived.items())
    target, features = chosen_columns(source, settings)
    return {
        "derived": settings.derived[:-1],
        "target": rule.column if target == place else settings.target,
        "features": tuple(j for j in features if j != place) or None,
        "categorical": tuple(j for j in settings.categorical if j != place),
    }
