"""This module keeps a fuzzed hall from calling, or listening at, anything but its own port."""

from typing import Any

from benchmarks.rig.bench import LOOPBACK

LINKS = "/api/v1/links/"


def confined(path: str, body: Any, port: int) -> Any:
    """Return the body, with any address and port of a link made the hall's own on loopback."""
    if not path.startswith(LINKS):
        return body
    if not isinstance(body, dict):
        # Raw text is sent as it is, and might be read as an object.
        return b"{" if isinstance(body, (str, bytes)) else body
    body = dict(body)
    # An invitation's code holds an address too, and one that is given takes its place.
    if "address" in body or "code" in body:
        body["address"] = f"{LOOPBACK}:{port}"
    if "port" in body or path == LINKS or path.endswith("/address/"):
        body["port"] = port
    return body
