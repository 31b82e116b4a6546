"""How a setting is declared: its default, its kind, its control, and what resets it.

Settings are grouped in parts, such as the data's and the solver's. In a link, and wherever settings
are changed, they form one flat list of names.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self

from .kinds import Kind, OneOf

#: New values, by the names that the settings have in links.
Changes = dict[str, Any]


@dataclass(frozen=True)
class Declaration:
    """All that is known about one setting."""

    default: Any
    kind: Kind
    #: Its name in links, if that differs from the field's.
    link: str = ""

    #: When one of these settings changes, it takes the value `reset_to`, or else its default.
    reset_by: Collection[str] = ()
    reset_to: Any = None
    #: Whether changing it resets the frame that is shown, and the zoom.
    resets_frame: bool = False
    resets_zoom: bool = False

    #: With a label it has a control, which `controls.kinds.control_for` chooses by its kind.
    label: str = ""
    help: str = ""
    #: The values at which its slider stops, or the label of each of its choices.
    stops: Sequence[float | None] = ()
    choices: Mapping[Any, str] = field(default_factory=dict)
    #: Whether the control belongs beside the pictures, and not in the sidebar.
    is_dial: bool = False
    #: Takes the page's settings, and says whether the control has any use with them.
    applies: Callable[[Any], object] = lambda _settings: True


def setting(default: Any, kind: Kind, label: str = "", **more: Any) -> Any:
    """Declare a field of a `Part`. The other arguments are the fields of `Declaration`."""
    declaration = Declaration(default, kind, label=label, **more)
    return field(default=default, metadata={"declaration": declaration})


def choice(default: str, label: str, choices: Mapping[str, str], **more: Any) -> Any:
    """Declare a field that holds one of a few ids, each with its label."""
    return setting(default, OneOf(*choices), label, choices=choices, **more)


@dataclass(frozen=True)
class Part:
    """A group of settings. Each field is a `setting`, or another part."""

    def __post_init__(self) -> None:
        for link, (name, declaration) in self.own_settings().items():
            if not declaration.kind.allows(value := getattr(self, name)):
                raise ValueError(f"{link} cannot be {value!r}.")

    @classmethod
    def of(cls, **values: Any) -> Self:
        """Return the defaults with these values, which are named as in links."""
        return cls().with_values(**values)

    @property
    def values(self) -> Changes:
        """Every setting of this part and of the parts inside it, by its name in links."""
        found: Changes = {}
        for name in self.inner_parts():
            found |= getattr(self, name).values
        own = self.own_settings()
        return found | {link: getattr(self, name) for link, (name, _) in own.items()}

    def with_values(self, **values: Any) -> Self:
        """Return a copy with these values, which are named as in links. Nothing is reset."""
        own, changes = self.own_settings(), {}
        for name, part in self.inner_parts().items():
            if inner := {link: values.pop(link) for link in values.keys() & part.declarations()}:
                changes[name] = getattr(self, name).with_values(**inner)
        return replace(self, **changes | {own[link][0]: value for link, value in values.items()})

    @classmethod
    @cache
    def declarations(cls) -> dict[str, Declaration]:
        """Return the declaration of every setting, by its name in links."""
        found = {link: declaration for link, (_, declaration) in cls.own_settings().items()}
        for part in cls.inner_parts().values():
            if repeated := found.keys() & part.declarations():
                raise TypeError(f"{cls.__name__} and one of its parts both declare {repeated}.")
            found = part.declarations() | found
        return found

    @classmethod
    @cache
    def own_settings(cls) -> dict[str, tuple[str, Declaration]]:
        """Return the field and the declaration of each setting that is not in an inner part."""
        declared = [(f.name, f.metadata["declaration"]) for f in fields(cls) if f.metadata]
        return {declaration.link or name: (name, declaration) for name, declaration in declared}

    @classmethod
    @cache
    def inner_parts(cls) -> dict[str, "Part"]:
        """Return the default of each field that is a part."""
        return {f.name: f.default for f in fields(cls) if isinstance(f.default, Part)}
