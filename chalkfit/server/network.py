"""The address at which students reach this server. Finding it sends nothing."""

import socket
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_address
from urllib.parse import urljoin, urlsplit

import streamlit as st

#: Reserved for documentation, so it belongs to no one.
NOWHERE = ("192.0.2.1", 9)
EVERYWHERE = (None, "0.0.0.0", "::")


def keep_streamlit_at_home() -> None:
    """Streamlit would ask a site on the internet for this machine's public address.

    It does so whenever a foreign page knocks, which no option prevents.
    """
    with suppress(ImportError):
        vars(import_module("streamlit.net_util"))["get_external_ip"] = lambda: None


def is_own_origin(origin: str | None, host: str | None) -> bool:
    """By the very rule that Streamlit has for its own socket, with all its options."""
    websocket = import_module("streamlit.web.server.starlette.starlette_websocket")
    return bool(websocket._is_origin_allowed(origin, host))


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach that host."""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def is_plain_http(seen_at: str) -> bool:
    """Whether a browser at this address has no secure context, as on a classroom's network."""
    seen = urlsplit(seen_at)
    return seen.scheme == "http" and not is_loopback(seen.hostname or "")


def own_host() -> str:
    """Connecting a UDP socket only makes the system choose the interface that it would use."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(NOWHERE)
        return str(probe.getsockname()[0])
    return socket.gethostname()


def address_on(host: str) -> str:
    """The start page, on that host."""
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('server.port')}{base_path()}/"


def base_path() -> str:
    """The server's sub-path with a leading slash, if it has one."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def for_students(seen_at: str = "") -> str:
    """The start page's address for other machines, or nothing if they cannot reach it.

    `seen_at` is the address of any page in a browser. Behind a proxy, only that is known to work.
    """
    seen, host = urlsplit(seen_at), st.get_option("server.address")
    if seen.hostname and not is_loopback(seen.hostname):
        return urljoin(seen_at, ".")
    if host in EVERYWHERE:
        named = st.get_option("browser.serverAddress")
        host = own_host() if is_loopback(named) else named
    return "" if is_loopback(host) or host.startswith("unix:") else address_on(host)


def welcome() -> str:
    """What the terminal says once the server is up."""
    host, students = st.get_option("server.address"), for_students()
    own = (
        host
        if host and host.startswith("unix:")
        else address_on("127.0.0.1" if host in EVERYWHERE else host)
    )
    lines = ["Chalkfit is running.", f"URL: {own}", students and f"For students: {students}"]
    return "".join(f"\n  {line}" for line in lines if line) + "\n"
