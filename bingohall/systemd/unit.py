"""This module writes out the text of the service's unit, and of its user."""

from core.errors import Refusal

NAME = "bingohall.service"
USER = "bingohall"
DATA_DIR = "/var/lib/bingohall"
HEADING = (
    "# `bingohall service install` wrote this. For settings, use `systemctl edit bingohall`.\n"
)
# The unit makes these read-only or hides them, so they cannot hold the second disk's folder.
CLOSED_FOLDERS = ("/home", "/root", "/run/user", "/usr", "/boot", "/etc", "/tmp", "/var/tmp")

# The groups own the ports of receipt printers.
ACCOUNT = f"""{HEADING}\
u {USER} - "Bingo Hall" {DATA_DIR}
m {USER} lp
m {USER} dialout
"""

_UNIT = """{heading}\
[Unit]
Description=Bingo Hall
After=network.target time-set.target
# It never gives up restarting.
StartLimitIntervalSec=0

[Service]
Type=exec
User={user}
StateDirectory=bingohall
StateDirectoryMode=0700
Environment=BINGOHALL_DATA_DIR={data_dir}
ExecStart="{python}" -I -X utf8 -m bingohall serve --host {host} --port {port}
Restart=always
RestartSec=2
# The server is asked to stop first, and ends its own children.
KillMode=mixed
TimeoutStopSec=30

# A stricter ProtectSystem would close the second disk. PrivateDevices and ProtectClock would
# close a printer's port.
ProtectSystem=full
ProtectHome=read-only
PrivateTmp=yes
UMask=0077
NoNewPrivileges=yes
CapabilityBoundingSet={capabilities}
AmbientCapabilities={capabilities}
ProtectControlGroups=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
ProtectProc=invisible
LockPersonality=yes
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM

[Install]
WantedBy=multi-user.target
"""


def unit_text(python: str, host: str, port: int) -> str:
    if not python.isprintable() or set(python) & set("\"'\\$"):
        raise Refusal(
            "cannot_install",
            f"systemd cannot start a program from {python}. Install Bingo Hall in /opt/bingohall.",
        )
    return _UNIT.format(
        heading=HEADING,
        user=USER,
        data_dir=DATA_DIR,
        python=python.replace("%", "%%"),
        host=host,
        port=port,
        capabilities="CAP_NET_BIND_SERVICE" if port < 1024 else "",
    )
