"""Where one browser tab is, and the actions that move it.

The browser owns this state, and the order of the actions. Python only computes what a list of
actions leads to: the live channel does so for the browser, and a session to draw a page at once.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.i18n import _, speaking
from chalkfit.settings.address import Address
from chalkfit.settings.data import DataSettings
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import TOPICS, split_link

#: JSON, with one of the kinds in `TabState.after`.
Action = dict[str, Any]


def link_of(address: Address) -> str:
    """From its page on, with its position."""
    return f"{address.settings.page}?{urlencode(address.query | address.position)}"


def address_in(link: str) -> Address:
    """What cannot be used is left out."""
    topic, pairs = split_link(link)
    return topic.read(pairs)[0]


def data_query(data: DataSettings) -> str:
    """A choice of data, as the parameters of the Data page."""
    return urlencode(Address(TOPICS["data"].settings.of(**data.values)).query)


def data_in(query: str) -> DataSettings:
    """The reverse."""
    return TOPICS["data"].read(dict(parse_qsl(query)))[0].settings.data


def change_action(before: Address, after: Address, picks_data: bool = False) -> Action:
    """The settings that a control changed. They can be applied again after other actions."""
    old, new = before.settings.values, after.settings.values
    changes = {name: value for name, value in new.items() if value != old[name]}
    reset = before.changed(**changes).settings.values
    changes |= {name: value for name, value in new.items() if value != reset[name]}
    appends = len(new["edits"]) == len(old["edits"]) + 1 and new["edits"][:-1] == old["edits"]
    if appends:
        changes["edits"] = new["edits"][-1:]
    declared = after.settings.declarations()
    return {
        "kind": "change", "page": after.settings.page, "picks_data": picks_data, "appends": appends,
        "settings": {name: declared[name].kind.write(new) for name, new in changes.items()},
    }  # fmt: skip


@dataclass(frozen=True)
class TabState:
    """The address, and what decides where the other pages open."""

    address: Address
    #: It changes when a link is opened, and the player then goes to the link's frame and zoom.
    visit: str = ""
    #: By page, the link at which it was left.
    last_links: Mapping[str, str] = field(default_factory=dict)
    #: The data that the user has picked. It follows them to other pages.
    chosen: DataSettings | None = None

    @property
    def page(self) -> str:
        """The one that it is on."""
        return self.address.settings.page

    def after(self, action: Action) -> "TabState":
        """Where an action leads. Gestures need a scene, so they are applied in requests.py."""
        match action["kind"]:
            case "change" if action["page"] == self.page:
                return self.moved(self.changed_address(action), action["picks_data"])
            case "language":
                return replace(self, address=replace(self.address, language=action["language"]))
            case "link":  # one that the user opened, or went back to
                there = self.opened(address_in(action["link"]), action["visit"])
                return there.choosing_its_data() if there.names_other_data else there
            case "visit":  # a lesson's picture, an example, or a file that was just opened
                there = self.opened(address_in(action["link"]), action["visit"])
                return there.choosing_its_data() if action["picks_data"] else there
            case "page":
                return self.opened(self.last_address_of(action["page"]), action["visit"])
            case "forget":
                return self.without_uploads(action["visit"])
        return self

    def changed_address(self, action: Action) -> Address:
        """After a `change_action`."""
        settings, declared = self.address.settings, self.address.settings.declarations()
        changes = {
            name: declared[name].kind.parse(text) for name, text in action["settings"].items()
        }
        if action["appends"]:
            changes["edits"] = settings.data.edits + changes["edits"]
        return self.address.changed(**changes)

    def moved(self, address: Address, picks_data: bool = False) -> "TabState":
        """At other settings of this page. Changes to the chosen data follow the user too."""
        is_chosen = picks_data or self.page == "data" or self.chosen == self.address.settings.data
        there = replace(self, address=address)
        return there.choosing_its_data() if is_chosen else there

    def opened(self, address: Address, visit: str) -> "TabState":
        """At any address. A threshold is kept with the page that is left, but a step is not."""
        here, last_links = self.address, dict(self.last_links)
        frame = None if "step" in here.position else here.frame
        last_links[self.page] = link_of(Address(here.settings, frame))
        last_links.pop(address.settings.page, None)
        address = replace(address, language=address.language or here.language)
        return replace(self, address=address, visit=visit, last_links=last_links)

    @property
    def names_other_data(self) -> bool:
        """Whether the address has other data than its view's example, and not for a lesson."""
        settings = self.address.settings
        return settings.data.id != example_of(settings).data.id and not settings.lesson

    def choosing_its_data(self) -> "TabState":
        """Every other page takes up this page's data."""
        if (chosen := self.address.settings.data) == self.chosen:
            return self
        last_links = {}
        for page, link in self.last_links.items():
            if (old := address_in(link)).settings.follows:
                last_links[page] = link_of(old.changed(**chosen.values))
        return replace(self, chosen=chosen, last_links=last_links)

    def last_address_of(self, page: str) -> Address:
        """As it was left; or else its example, on the chosen data."""
        if page in self.last_links:
            return address_in(self.last_links[page])
        settings = TOPICS[page].settings()
        return Address(
            settings.changed(**self.chosen.values) if self.chosen and settings.follows else settings
        )

    def without_uploads(self, visit: str) -> "TabState":
        """After the user's file has been forgotten."""
        last_links = {
            p: link
            for p, link in self.last_links.items()
            if not address_in(link).settings.is_upload
        }
        chosen = None if self.chosen and self.chosen.is_upload else self.chosen
        there = replace(self, last_links=last_links, chosen=chosen)
        if not self.address.settings.is_upload:
            return there
        example = Address(example_of(self.address.settings), language=self.address.language)
        return replace(there, address=example, visit=visit)

    def as_json(self) -> dict[str, Any]:
        """For the browser. `refusal` says why Copy link would not restore it, if it would not."""
        query = urlencode(self.address.query)
        with speaking(self.address.language or "en"):
            refusal = _(
                "A link cannot carry an upload, or this many edits. Save the experiment from the "
                "Export tab below."
            )
        too_much = self.address.settings.is_upload or len(query) > limits.LINK_CHARACTERS
        return {
            "page": self.page, "query": query, "position": urlencode(self.address.position),
            "refusal": refusal if too_much else "", "visit": self.visit,
            "last_links": self.last_links, "chosen": self.chosen and data_query(self.chosen),
        }  # fmt: skip

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "TabState":
        """The reverse."""
        address = address_in(f"{given['page']}?{given['query']}&{given['position']}")
        last_links = {
            str(page): str(link) for page, link in given["last_links"].items() if page in TOPICS
        }
        chosen = data_in(str(given["chosen"])) if given["chosen"] else None
        return cls(address, str(given["visit"]), last_links, chosen)

    def after_all(self, actions: list[Action]) -> "TabState":
        """An action that no longer applies is skipped."""
        state = self
        for action in actions:
            with suppress(Refusal, ValueError):
                state = state.after(action)
        return state


def example_of(settings: Settings) -> Settings:
    """The page's own example, in the same view and with the teacher's question."""
    return type(settings)().changed(view=settings.view, ask=settings.ask)
