"""A CUPS of the tests' own, on a private socket. Its USB port is a folder of what was printed."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.processes import Process, program, wait_until

SERVER = """
Listen {folder}/socket
Browsing No
<Policy default>
<Limit All>
Order deny,allow
</Limit>
</Policy>
"""
FILES = """
ServerRoot {folder}/settings
ServerBin {folder}/programs
RequestRoot {folder}/spool
TempDir {folder}/spool
CacheDir {folder}/cache
StateDir {folder}/state
Printcap {folder}/printcap
ErrorLog stderr
AccessLog stderr
PageLog stderr
"""
USB_PORT = """#!/bin/sh
while [ -e {paper}/off ]; do sleep 0.1; done
cat "$6" >{paper}/"$1".slip
"""


class Cups:
    def __enter__(self):
        cupsd = program("cupsd", package="cups-daemon", also_in=["/usr/sbin"])
        self._lpadmin = program("lpadmin", package="cups-client", also_in=["/usr/sbin"])
        # CUPS prints as another user, who cannot enter pytest's folders.
        self._folder = folder = Path(tempfile.mkdtemp(prefix="bingohall-cups-"))
        self.socket, self._paper = str(folder / "socket"), folder / "paper"
        for name in ("", "settings", "programs", "programs/backend", "spool", "cache", "state"):
            (folder / name).mkdir(exist_ok=True)
            (folder / name).chmod(0o755)
        self._paper.mkdir()
        self._paper.chmod(0o777)
        (folder / "programs/daemon").symlink_to("/usr/lib/cups/daemon")
        port = folder / "programs/backend/usb"
        port.write_text(USB_PORT.format(paper=self._paper))
        port.chmod(0o755)
        server, files = folder / "settings/cupsd.conf", folder / "settings/cups-files.conf"
        server.write_text(SERVER.format(folder=folder))
        files.write_text(FILES.format(folder=folder))
        self._process = Process([cupsd, "-f", "-c", server, "-s", files], folder / "log")
        wait_until(Path(self.socket).exists, "CUPS to start")
        return self

    def __exit__(self, *_error):
        self._process.stop()
        shutil.rmtree(self._folder)

    def add(self, name):
        command = [self._lpadmin, "-p", name, "-E", "-v", "usb://Receipt/Printer"]
        subprocess.run(command, env=os.environ | {"CUPS_SERVER": self.socket}, check=True)

    def switch_off(self):
        (self._paper / "off").touch()

    def switch_on(self):
        (self._paper / "off").unlink()

    def slips(self):
        printed = sorted(self._paper.glob("*.slip"), key=lambda file: int(file.stem))
        return [file.read_bytes() for file in printed]
