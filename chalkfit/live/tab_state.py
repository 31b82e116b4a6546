"""The state of one browser tab, and the actions that change it.

The browser owns this state and the order of the actions. Python only computes the state that a
list of actions leads to. The live channel does that for the browser, and a session does it so
that it can draw a page without waiting.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.i18n import _, in_language
from chalkfit.settings.address import Address
from chalkfit.settings.data import DataSettings
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import TOPICS, split_link

#: An action is a JSON object. `TabState.after` lists its kinds.
Action = dict[str, Any]
MOST_EARLIER = 5


def link_of(address: Address) -> str:
    """Return the link to an address, with its frame and zoom. It begins with the page's name."""
    return f"{address.settings.page}?{urlencode(address.query | address.position)}"


def address_in(link: str) -> Address:
    """Return the address that a link names. Parameters that cannot be used are left out."""
    topic, pairs = split_link(link)
    return topic.read(pairs)[0]


def data_query(data: DataSettings) -> str:
    """Write a choice of data as the query of a link to the page Your data."""
    return urlencode(Address(TOPICS["data"].settings.of(**data.values)).query)


def data_in(query: str) -> DataSettings:
    """Read the choice of data from a query that `data_query` wrote."""
    return TOPICS["data"].read(dict(parse_qsl(query)))[0].settings.data


def change_action(before: Address, after: Address, picks_data: bool = False) -> Action:
    """Return an action with the settings that a control changed. It can follow other actions."""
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
    """The address of a tab, and what is needed to open the other pages where the user expects."""

    address: Address
    #: This changes when a link is opened, and the player then goes to the link's frame and zoom.
    visit: str = ""
    #: Each page that was visited has the link at which it was left.
    last_links: Mapping[str, str] = field(default_factory=dict)
    #: This is the data that the user has picked. Other pages use it too.
    chosen: DataSettings | None = None
    #: The latest data sets that were left, each with its columns and its edited points.
    earlier_data: tuple[DataSettings, ...] = ()

    @property
    def page(self) -> str:
        """The name of the page that the tab shows."""
        return self.address.settings.page

    def after(self, action: Action) -> "TabState":
        """Return the state after an action. Gestures need a scene, so requests.py applies them."""
        match action["kind"]:
            case "change" if action["page"] == self.page:
                return self.moved(self.changed_address(action), action["picks_data"])
            case "language":
                return replace(self, address=replace(self.address, language=action["language"]))
            case "link":  # The user opened a link, or went back to it.
                there = self.opened(address_in(action["link"]), action["visit"])
                return there.choosing_its_data() if there.names_other_data else there
            case "visit":  # The app opened a lesson's picture, an example or a new file.
                there = self.opened(address_in(action["link"]), action["visit"])
                return there.choosing_its_data() if action["picks_data"] else there
            case "page":
                return self.opened(self.last_address_of(action["page"]), action["visit"])
            case "forget":
                return self.without_uploads(action["visit"])
        return self

    def changed_address(self, action: Action) -> Address:
        """Return the address after an action that `change_action` made."""
        settings, declared = self.address.settings, self.address.settings.declarations()
        changes = {
            name: declared[name].kind.parse(text) for name, text in action["settings"].items()
        }
        if action["appends"]:
            changes["edits"] = settings.data.edits + changes["edits"]
        address = self.address.changed(**changes)
        if address.settings.data.id != settings.data.id and action["picks_data"]:
            for earlier in self.earlier_data:
                if earlier.id == address.settings.data.id:
                    return address.with_values(**earlier.values)
        return address

    def at(self, address: Address) -> "TabState":
        """Return the state at an address. If that leaves data that the user shaped, remember it."""
        old, earlier = self.address.settings, self.earlier_data
        is_chosen = old.data == self.chosen or old.data != DataSettings(old.data.id)
        if old.data.id != address.settings.data.id and is_chosen and not old.lesson:
            earlier = (old.data, *(one for one in earlier if one.id != old.data.id))
        return replace(self, address=address, earlier_data=earlier[:MOST_EARLIER])

    def moved(self, address: Address, picks_data: bool = False) -> "TabState":
        """Return the state with other settings on this page. The chosen data changes with them."""
        is_chosen = picks_data or self.page == "data" or self.chosen == self.address.settings.data
        there = self.at(address)
        return there.choosing_its_data() if is_chosen else there

    def opened(self, address: Address, visit: str) -> "TabState":
        """Return the state at any address. The page that is left keeps a threshold, not a step.

        A lesson is not kept, so the navigation leads back to the user's own work on its page.
        """
        here, last_links = self.address, dict(self.last_links)
        frame = None if "step" in here.position else here.frame
        if not is_in_lesson(here):
            last_links[self.page] = link_of(Address(here.settings, frame))
        if not is_in_lesson(address):
            last_links.pop(address.settings.page, None)
        address = replace(address, language=address.language or here.language)
        return replace(self.at(address), visit=visit, last_links=last_links)

    @property
    def names_other_data(self) -> bool:
        """Whether the address is not a lesson's, and has other data than its view's example."""
        settings = self.address.settings
        return settings.data.id != example_of(settings).data.id and not settings.lesson

    def choosing_its_data(self) -> "TabState":
        """Return the state in which every other page uses this page's data."""
        if (chosen := self.address.settings.data) == self.chosen:
            return self
        last_links = {}
        for page, link in self.last_links.items():
            if (old := address_in(link)).settings.follows:
                last_links[page] = link_of(old.changed(**chosen.values))
        return replace(self, chosen=chosen, last_links=last_links)

    def last_address_of(self, page: str) -> Address:
        """Return the address at which a page was left, or else its example on the chosen data."""
        if page in self.last_links:
            return address_in(self.last_links[page])
        settings = TOPICS[page].settings()
        return Address(
            settings.changed(**self.chosen.values) if self.chosen and settings.follows else settings
        )

    def without_uploads(self, visit: str) -> "TabState":
        """Return the state without any address that needs an upload."""
        last_links = {
            p: link
            for p, link in self.last_links.items()
            if not address_in(link).settings.is_upload
        }
        chosen = None if self.chosen and self.chosen.is_upload else self.chosen
        earlier = tuple(data for data in self.earlier_data if not data.is_upload)
        there = replace(self, last_links=last_links, chosen=chosen, earlier_data=earlier)
        if not self.address.settings.is_upload:
            return there
        example = Address(example_of(self.address.settings), language=self.address.language)
        return replace(there, address=example, visit=visit)

    def as_json(self) -> dict[str, Any]:
        """Return the state for the browser. If a link cannot restore it, `refusal` says why."""
        query = urlencode(self.address.query)
        with in_language(self.address.language or "en"):
            refusal = _(
                "A link cannot carry an upload, many edits or a long output. Save the experiment "
                "from the Export tab below."
            )
        too_much = self.address.settings.is_upload or len(query) > limits.LINK_CHARACTERS
        return {
            "page": self.page, "query": query, "position": urlencode(self.address.position),
            "refusal": refusal if too_much else "", "visit": self.visit,
            "last_links": self.last_links, "chosen": self.chosen and data_query(self.chosen),
            "earlier_data": [*map(data_query, self.earlier_data)],
        }  # fmt: skip

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "TabState":
        """Read a state that `as_json` wrote."""
        address = address_in(f"{given['page']}?{given['query']}&{given['position']}")
        last_links = {
            str(page): str(link) for page, link in given["last_links"].items() if page in TOPICS
        }
        chosen = data_in(str(given["chosen"])) if given["chosen"] else None
        earlier = tuple(data_in(str(query)) for query in given["earlier_data"][:MOST_EARLIER])
        return cls(address, str(given["visit"]), last_links, chosen, earlier)

    def after_all(self, actions: list[Action]) -> "TabState":
        """Return the state after these actions. An action that cannot be applied is skipped."""
        state = self
        for action in actions:
            with suppress(Refusal, ValueError):
                state = state.after(action)
        return state


def is_in_lesson(address: Address) -> bool:
    """Whether the address shows a lesson. The Lessons page only lists or edits them."""
    return bool(address.settings.lesson) and address.settings.page != "lessons"


def example_of(settings: Settings) -> Settings:
    """Return the page's default settings, but keep the view and the teacher's question."""
    return type(settings)().changed(view=settings.view, ask=settings.ask)
