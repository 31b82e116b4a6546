"""One run of one session: take what the browser sent, act on it, and draw the page."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from chalkfit.i18n import LANGUAGES, language
from chalkfit.live.tab_state import TabState
from chalkfit.player import styles
from chalkfit.server.budget import bytes_to_fit
from chalkfit.server.scheduler import SCHEDULER
from chalkfit.topics.catalog import TOPICS

from .courses.commands import run_commands
from .courses.lesson_strip import use_lessons_file
from .search_box import search_box
from .session import bridge
from .session.courses import fetch_courses
from .session.state import Session, existing_session, new_session
from .session.uploads import drop_forgotten, fetch_upload
from .shell.cards import navigation, page_at
from .shell.page import PageEnded
from .shell.progress import progress_bar
from .shell.uploading import read_waiting_file

#: Every run sends this, and Streamlit works on each of its lines. So it is joined into one line.
STYLES = " ".join(((Path(__file__).parent / "app.css").read_text("utf-8") + styles()).split())


def run() -> None:
    """Draw the page that the session's address names, whatever Streamlit's navigation says."""
    session, page_on_screen = existing_session(), None
    if session:
        page_on_screen = bridge.receive(session)
        language.set(session.address.language or "en")
        session.handle_widgets()
    language.set((session and session.address.language) or first_language())
    page = navigation(session.pages if session else {})
    session = session or first_visit(page.url_path)
    # A report can cross a change of page on its way. It then names the old page, but is no click.
    if page.url_path not in (session.drawn_page, page_on_screen):
        follow_streamlit(session, page.url_path)
    drop_forgotten(session)
    session.drawn_page = session.tab.page
    if page.url_path != session.tab.page:
        restart(session, page.url_path)

    st.set_page_config(f"{page.title} · Chalkfit", "📐", "wide", initial_sidebar_state=264)
    st.html(f"<style>{STYLES}</style>")
    session.hidden = st.container(key="scripts-bridge")
    bridge.send(session)
    sent, actions = bridge.outgoing_version(session), session.action_count
    other = next(code for code in LANGUAGES if code != language.get())
    speak = session.on_click(session.act, "language", language=other)
    st.button(LANGUAGES[other], "speak", type="tertiary", on_click=speak)
    search_box(session)
    with (waiting := st.container(key="fetching")):
        prepare(session)
    if session.action_count != actions:
        restart(session, page.url_path)
    with ExitStack() as running, suppress(PageEnded):
        with progress_bar(waiting):  # the controls hold the prepared data for the whole run
            running.enter_context(SCHEDULER.reserve(bytes_to_fit(session.settings, session.upload)))
        page.run()
    session.end_run()
    if bridge.outgoing_version(session) != sent:
        bridge.send(session, "bridge-end")


def prepare(session: Session) -> None:
    """Fetch and read what the page needs. This may lead to another address."""
    if session.settings.course or session.tab.page in ("data", "lessons"):
        fetch_courses(session)
    use_lessons_file(session)
    fetch_upload(session)
    read_waiting_file(session)
    run_commands(session)


def restart(session: Session, running: str) -> None:
    """Begin the run again, on the page of the session's address."""
    session.drawn_page = session.tab.page
    if running != session.tab.page:
        st.switch_page(page_at(session.tab.page))
    st.rerun()


def first_language() -> str:
    """Return the language of the link, or else that of the browser."""
    own = "zh" if (st.context.locale or "").startswith("zh") else "en"
    return asked if (asked := st.query_params.get("lang", "")) in LANGUAGES else own


def first_visit(page: str) -> Session:
    """Start a session at the opened address. The browser may then report an earlier state."""
    address, ignored = TOPICS[page].read(st.query_params.to_dict())
    tab = TabState(replace(address, language=language.get()), "first")
    session = new_session(tab.choosing_its_data() if tab.names_other_data else tab)
    session.messages += ignored
    return session


def follow_streamlit(session: Session, page: str) -> None:
    """Follow a change of page that Streamlit made: for the navigation, for a link, or for Back."""
    query = st.query_params.to_dict()
    link = f"{page}?{urlencode(query)}"
    if not query:
        session.act("page", page=page)
    elif query in session.offered_links:
        session.act("link", link=link)
    else:  # Back is an action of the browser's own, whose report is on its way
        session.move_to(session.tab.after({"kind": "link", "link": link, "visit": ""}))
