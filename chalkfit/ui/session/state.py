"""All that a session holds, in one object. No other module touches `st.session_state`.

The browser owns the address and the stored work. The session has a copy of each, with the actions
and the writes that the browser has not yet confirmed.

Streamlit can end a run at any call of its own. So the methods that change the session make no
such call, and a widget's callback only notes what is to be done at the start of the next run.
"""

import secrets
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from algorithms.findings import Finding, Refusal
from chalkfit.courses.course import Attachment, Course
from chalkfit.data.uploads.upload import Upload
from chalkfit.i18n import language
from chalkfit.live.tab_state import Action, TabState, change_action, data_query, link_of
from chalkfit.server.file_transfer import ReceivedFile, Transfers
from chalkfit.settings.address import Address
from chalkfit.settings.page import Settings
from chalkfit.storage.kept_files import store_columns
from chalkfit.storage.records import Records, Store
from chalkfit.topics.catalog import TOPICS
from chalkfit.topics.declaration import Topic

#: Each run sends the latest actions again, in case the browser has missed a run.
MOST_ACTIONS = 20
#: Enough for the links of a few runs: a click can arrive after the next run has begun.
MOST_LINKS = 200


class Command(NamedTuple):
    """A press of a button in the player, such as Next or Add to course, and where it was made."""

    id: str
    name: str
    value: str
    link: str
    visit: str


class FileToRead(NamedTuple):
    """A new file, or the loaded one, and the options of `read_table`."""

    file: ReceivedFile | Upload
    options: dict[str, Any]
    #: Whether the user has agreed that this course replaces an unsaved draft.
    may_replace: bool = False


class RefusedFile(NamedTuple):
    """Why a file was not loaded. `attempt` keeps a table, to be read with other options."""

    finding: Finding
    attempt: FileToRead | None
    #: A course that would replace an unsaved draft, if the user agrees.
    replacement: ReceivedFile | None = None


@dataclass
class LessonState:
    """Where the user is within the open lesson. A lesson is named by its course and its id."""

    revealed: tuple[str, str] | None = None
    #: The other picture whose number was pressed.
    other: str = ""
    has_unreadable_answer: bool = False
    #: The link at which the goal was last checked.
    goal_checked_at: str = ""
    #: The id of the lesson that this picture has just become.
    added: str = ""


@dataclass(eq=False)
class Session:
    """One browser tab, as the server knows it."""

    tab: TabState
    id: str = field(default_factory=secrets.token_hex)
    #: The secret that all tabs of this browser share. It comes with the records.
    browser: str = field(default_factory=secrets.token_urlsafe)

    #: This session's own actions, each with a `number`; and the last report that they build on.
    actions: list[Action] = field(default_factory=list)
    action_count: int = 0
    revision: int = 0
    report_id: str = ""
    #: The link whose scene the player has, so that it is not sent again.
    shown_link: str = ""
    #: The page of the last run, and the queries of the links to other pages that were drawn.
    drawn_page: str = ""
    offered_links: deque[dict[str, str]] = field(default_factory=lambda: deque(maxlen=MOST_LINKS))
    #: See `cards.navigation`.
    pages: dict[tuple[str, str], Any] = field(default_factory=dict)
    commands: list[Command] = field(default_factory=list)
    done_commands: list[str] = field(default_factory=list)

    #: What the widgets of this run and of the last one do. Streamlit never lets go of a callback,
    #: so it gets only their names. Or else each would keep its data alive.
    handlers: dict[str, Callable[[], object]] = field(default_factory=dict)
    last_handlers: dict[str, Callable[[], object]] = field(default_factory=dict)
    #: The handlers of the widgets that have a new value, and of the buttons that were clicked.
    changes: list[Callable[[], object]] = field(default_factory=list)
    clicks: list[Callable[[], object]] = field(default_factory=list)
    #: By name: each widget's language and value, and how often it has been replaced.
    widget_values: dict[str, tuple[str, Any]] = field(default_factory=dict)
    widget_versions: Counter[str] = field(default_factory=Counter)
    #: The widget whose value was refused. What was typed stays in it, to be corrected.
    refused_widget: str = ""

    #: These stand until the next action.
    messages: list[Finding] = field(default_factory=list)
    refused_file: RefusedFile | None = None
    #: The visit and the settings that last gave a picture, for Undo.
    last_drawn: tuple[str, Settings] | None = None
    lesson: LessonState = field(default_factory=LessonState)
    #: What the last goal that was tried in the editor depends on, and the warning on it.
    checked_goal: tuple[str, Finding | None] = "", None
    #: What is typed in the search box.
    search: str = ""

    store: Store = field(default_factory=Store)
    has_waited_for_records: bool = False
    #: The blobs that the browser is being asked for, each with the id of that request.
    wanted_blobs: dict[str, str] = field(default_factory=dict)
    #: What could not be fetched during this visit, and why.
    failed_fetches: dict[str, Finding | None] = field(default_factory=dict)
    upload: Upload | None = None
    #: With its digest.
    second_file: tuple[str, ReceivedFile] | None = None
    waiting_file: FileToRead | None = None
    #: The files of the stored courses by digest; and the courses, as read from certain records.
    attachments: dict[str, Attachment] = field(default_factory=dict)
    read_courses: tuple[Records, dict[str, Course | None]] = field(default_factory=lambda: ({}, {}))

    #: The buttons that were pressed; and by id, each file's name and content.
    wanted_downloads: set[str] = field(default_factory=set)
    downloads: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    #: What a live class needs of this page: the name of its bundle, and a function that makes it.
    bundle: tuple[str, Callable[[], bytes]] | None = None
    #: This run's container for components that show nothing.
    hidden: Any = None

    def __post_init__(self) -> None:
        self.transfers = Transfers(self.outgoing)

    def outgoing(self, name: str) -> bytes | None:
        """Return what the browser fetches by this name: a download (once), a bundle or a blob."""
        if (bundle := self.bundle) and bundle[0] == name:
            return bundle[1]()
        download = self.downloads.pop(name, None)
        return download[1] if download else self.store.blob(name)

    @property
    def address(self) -> Address:
        """The current address. Its position is the last one that the browser reported."""
        return self.tab.address

    @property
    def settings(self) -> Settings:
        """The current settings."""
        return self.tab.address.settings

    @property
    def topic(self) -> Topic:
        """The current page."""
        return TOPICS[self.tab.page]

    @property
    def own_upload(self) -> Upload | None:
        """The upload, if the address names one."""
        return self.upload if self.settings.is_upload else None

    def finish_command(self) -> None:
        """Move the first waiting command to those that are done."""
        self.done_commands.append(self.commands.pop(0).id)

    def finish_file(self) -> None:
        """Note that the waiting file has been read or refused."""
        self.waiting_file = None

    def tell(self, finding: Finding) -> None:
        """Show a message until the next action."""
        if str(finding) not in map(str, self.messages):
            self.messages.append(finding)

    def move_to(self, tab: TabState) -> None:
        """Take a new state, and drop the messages about the old one."""
        old, self.tab = self.tab, tab
        if tab.visit != old.visit:
            self.failed_fetches.clear()
        if (tab.visit, tab.address.settings) != (old.visit, old.address.settings):
            self.messages, self.refused_file, self.refused_widget = [], None, ""
            self.lesson.added = ""
        if tab.chosen and tab.chosen != old.chosen and tab.chosen.is_upload:
            store_columns(self.store, tab.chosen.id, data_query(tab.chosen))

    def act(self, kind: str, **fields: Any) -> None:
        """Make an action. The page shows its result at once, and the browser records it."""
        action = {"kind": kind, "number": self.action_count + 1, "visit": secrets.token_hex(4)}
        self.move_to(self.tab.after(action := action | fields))
        self.actions, self.shown_link = [*self.actions[1 - MOST_ACTIONS :], action], ""
        self.action_count += 1

    def go(self, step: Callable[[Address], Address], picks_data: bool = False) -> None:
        """Change settings by a function of the address, which may raise a `Refusal`."""
        self.act(**change_action(self.address, step(self.address), picks_data))

    def change(self, **changes: Any) -> None:
        """Change some settings."""
        self.go(lambda address: address.changed(**changes))

    def visit(self, there: Address, picks_data: bool = False) -> None:
        """Go to any page, frame and zoom."""
        self.act("visit", link=link_of(replace(there, language=None)), picks_data=picks_data)

    def on_click(
        self, function: Callable[..., object], *args: Any, **more: Any
    ) -> Callable[[], None]:
        """Return a button's callback, which calls the function at the start of the next run."""
        return self.callback(secrets.token_hex(8), partial(function, *args, **more), self.clicks)

    def callback(
        self, name: str, handler: Callable[[], object], waiting: list[Callable[[], object]]
    ) -> Callable[[], None]:
        """Return a function for Streamlit to call. It queues the handler for the next run."""
        self.handlers[name] = handler

        def enqueue() -> None:
            if found := self.handlers.get(name) or self.last_handlers.get(name):
                waiting.append(found)

        return enqueue

    def end_run(self) -> None:
        """Note that the page has been drawn to its end."""
        self.handlers, self.last_handlers = {}, self.handlers
        self.wanted_downloads.clear()

    def widget(self, name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
        """The key and the callback of a widget that has this value as its default.

        If the value changes by any other way, the widget is replaced. So the browser can never
        send the old value back as if the user had chosen it.
        """
        now = language.get(), value  # a widget remembers its labels too
        if self.widget_values.setdefault(name, now) != now and name != self.refused_widget:
            self.widget_versions[name] += 1
            self.widget_values[name] = now
        key = self.widget_key(name)

        def take() -> None:
            # For a widget that has just been removed, Streamlit takes any value for a change.
            code, held = self.widget_values[name]
            if key == self.widget_key(name) and (new := widget_value(key, held)) != held:
                self.widget_values[name], self.refused_widget = (code, new), name
                on_change(new)
                self.refused_widget = ""

        return {"key": key, "on_change": self.callback(key, take, self.changes)}

    def widget_key(self, name: str) -> str:
        """Return the key of the current widget with this name."""
        return f"{name}-{self.widget_versions[name]}"

    def handle_widgets(self) -> None:
        """Run the queued handlers. A text box that was left by a click comes before that click."""
        if self.changes or self.clicks:
            self.messages = []
        for waiting in (self.changes, self.clicks):
            while waiting:
                with finishing(partial(waiting.pop, 0)):
                    try:
                        waiting[0]()
                    except Refusal as refusal:
                        self.tell(refusal.finding)


@contextmanager
def finishing(finish: Callable[[], object]) -> Iterator[None]:
    """Call `finish` after a piece of queued work, even if it fails, so that it is not repeated.

    Streamlit ends a run by raising something that is not an `Exception`. Then `finish` is not
    called, and the next run does the work again.
    """
    try:
        yield
    except Exception:
        finish()
        raise
    finish()


def existing_session() -> Session | None:
    """Return this tab's session, or None in its first run."""
    return st.session_state.get("session")


def current_session() -> Session:
    """Return the session of the page that is being drawn."""
    session: Session = st.session_state["session"]
    return session


def new_session(tab: TabState) -> Session:
    """Start this tab's session."""
    st.session_state["session"] = session = Session(tab, drawn_page=tab.page)
    return session


def widget_value(key: str, default: Any = None) -> Any:
    """Return the current value of a widget or a component."""
    return st.session_state.get(key, default)
