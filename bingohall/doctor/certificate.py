"""This check looks at the hall's certificate, and tries it as a station would."""

import os
import socket
import ssl

from django.conf import settings

from bingohall.doctor.findings import Finding
from bingohall.https.authority import Authority, authorities
from bingohall.server.last_start import Start
from bingohall.server.probe import ANSWER_SECONDS
from core.errors import BadInstallation
from core.network.addresses import lan_address
from hall.web.names import is_address

START_AFRESH = (
    "Delete it and its key, and restart the server. Each station must then trust the hall again."
)


def certificate(start: Start, *, running: bool) -> Finding:
    if settings.HTTPS:
        return Finding("Certificate", "good", "The hall needs none of its own behind its proxy.")
    try:
        made = authorities()
    except BadInstallation as refusal:
        return Finding("Certificate", "bad", refusal.cause, refusal.mend)
    except OSError as error:
        detail = f"It cannot be read: {error.strerror}."
        return Finding("Certificate", "bad", detail, "Run this as the user that runs the hall.")
    for authority in made:
        if fault := _of_its_files(authority):
            return fault
    if running and start.https_port and (failure := _handshake(start, made)):
        detail = f"HTTPS on port {start.https_port} fails: {failure}."
        return Finding("Certificate", "bad", detail, "Check this PC's date. Restart the server.")
    if not made:
        detail = "There is none yet. The hall makes one when it first serves other machines."
        return Finding("Certificate", "good", detail)
    address = lan_address()
    by_own_address = start.everywhere and not (settings.IN_CONTAINER or settings.HOST_NAMES)
    if by_own_address and is_address(address) and all(address not in each.names for each in made):
        detail = f"This PC's address has changed to {address}, which no station trusts yet."
        mend = "Open the hall by its name, or trust it again at each station that uses the address."
        return Finding("Certificate", "warn", detail, mend)
    tried = "HTTPS works with it" if running and start.https_port else "Its files are in order"
    return Finding("Certificate", "good", f"{made[-1].title}. {tried}, and it renews itself.")


def _of_its_files(authority: Authority) -> Finding | None:
    key = authority.file.with_suffix(".key")
    if authority.key.public_key() != authority.certificate.public_key():
        return Finding("Certificate", "bad", f"{authority.file} has the wrong key.", START_AFRESH)
    if os.name == "posix" and key.stat().st_mode & 0o077:
        detail = f"Other users of this PC may be able to read {key}."
        return Finding("Certificate", "warn", detail, "Make it private, with chmod 600.")
    return None


def _handshake(start: Start, trusted: list[Authority]) -> str:
    """Return why a station that trusts the hall would refuse its HTTPS, or "" if it would not."""
    if not trusted:
        return "the certificate's files are gone"
    context = ssl.create_default_context(cadata=b"".join(each.pem for each in trusted).decode())
    try:
        with socket.create_connection((start.address, start.https_port), ANSWER_SECONDS) as line:
            context.wrap_socket(line, server_hostname="localhost").close()
    except ssl.SSLCertVerificationError as error:
        return error.verify_message
    except OSError:
        return "it does not answer"
    return ""
