"""These are the installer's steps. What one prints is shown to the person who is installing."""

import django

from bingohall.server import probe
from bingohall.windows import plan, system
from core.errors import Refusal

START_SECONDS = 180


def _ports(port: int) -> list[int]:
    from bingohall.server.serving import https_port_for

    return [port, https_port_for(port)]


def prepare(port: int) -> None:
    """Do all that can be refused. The installer puts the earlier program back if this fails."""
    system.make_private(plan.data_folder())  # The settings would make it, open to all.
    django.setup()
    from bingohall.windows.upgrading import back_up_and_upgrade

    if taken := next(filter(probe.is_taken, _ports(port)), None):
        raise Refusal(
            "cannot_listen",
            f"Another program on this PC uses port {taken}. Stop it, or choose another port "
            "by starting the installer as: BingoHallSetup.exe /PORT=8080",
        )
    back_up_and_upgrade()


def start(port: int) -> None:
    django.setup()
    system.register_service(port)
    ports = _ports(port)
    if not system.open_firewall(ports):
        print(
            "Windows' firewall could not be opened. In this PC's own firewall, let the local "
            f"network reach TCP ports {ports[0]} and {ports[1]}, and UDP port {plan.MDNS_PORT}."
        )
    system.start_service()
    if not probe.is_healthy_within(port, START_SECONDS):
        log = plan.log_file()
        said = log.read_text("utf-8", "replace").splitlines()[-3:] if log.exists() else []
        lines = ["The hall is installed, but has not started.", *said, f"There is more in {log}."]
        raise Refusal("not_started", "\n".join(lines))


def remove() -> None:
    system.remove_service()
    system.close_firewall()


def setup_code() -> str | None:
    """Return the code of a new hall. Only an administrator can read the key that it comes from."""
    django.setup()
    from hall.details.services import setup

    return setup.setup_code()
