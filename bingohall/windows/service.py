"""This is the Windows service, and the server that it runs as its child."""

import ctypes
import logging
import signal
import subprocess
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler

import servicemanager
import win32api
import win32con
import win32event
import win32job
import win32service
from win32serviceutil import ServiceFramework

from bingohall.windows import plan, supervisor
from core.subprocesses.windows_jobs import join_job

LOG_BYTES = 2_000_000
OLD_LOGS = 5
STAY_AWAKE = 0x80000001  # This is ES_CONTINUOUS with ES_SYSTEM_REQUIRED.


def _log_to_file() -> None:
    plan.log_file().parent.mkdir(exist_ok=True)
    log = RotatingFileHandler(plan.log_file(), "a", LOG_BYTES, OLD_LOGS, "utf-8")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=[log])


class HallService(ServiceFramework):
    _svc_name_ = plan.SERVICE
    _svc_display_name_ = plan.TITLE
    port = 0

    def __init__(self, arguments: list[str]) -> None:
        self._stopping = threading.Event()
        # A service has no console, and so no Ctrl+C. Its child waits on this event instead.
        self._stop = win32event.CreateEvent(None, True, False, None)
        inherit = win32con.HANDLE_FLAG_INHERIT
        win32api.SetHandleInformation(self._stop, inherit, inherit)
        super().__init__(arguments)

    def GetAcceptedControls(self) -> int:
        # Told before the shutdown itself, the hall has longer to finish what it is answering.
        return int(win32service.SERVICE_ACCEPT_STOP | win32service.SERVICE_ACCEPT_PRESHUTDOWN)

    def SvcOther(self, control: int) -> None:
        if control == win32service.SERVICE_CONTROL_PRESHUTDOWN:
            self.SvcStop()

    def SvcStop(self) -> None:
        wait_ms = int(supervisor.STOP_SECONDS + 5) * 1000
        self.ReportServiceStatus(win32service.SERVICE_STOP_PENDING, wait_ms)
        self._stopping.set()

    def SvcDoRun(self) -> None:
        _log_to_file()
        # If the service is killed, no server is left behind to hold the port and the data.
        join_job(win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
        # Nobody touches the server's own keyboard in a session, and it must not doze off.
        kernel = ctypes.windll.kernel32  # type: ignore[attr-defined]
        kernel.SetThreadExecutionState(ctypes.c_uint32(STAY_AWAKE))
        supervisor.keep_running(
            self._start_server, self._stopping, lambda: win32event.SetEvent(self._stop)
        )

    def _start_server(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            plan.command("serve", self.port, int(self._stop)),
            cwd=plan.data_folder(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            startupinfo=subprocess.STARTUPINFO(  # type: ignore[attr-defined]
                lpAttributeList={"handle_list": [int(self._stop)]}
            ),
            creationflags=subprocess.CREATE_NO_WINDOW,  # type: ignore[attr-defined]
        )


def run(port: int) -> None:
    HallService.port = port
    servicemanager.Initialize()
    servicemanager.PrepareToHostSingle(HallService)
    servicemanager.StartServiceCtrlDispatcher()


def serve(port: int, stop_event: int) -> None:
    """Run the hall until the service sets that event."""
    from django.core.management import execute_from_command_line

    def stop_when_asked() -> None:
        win32event.WaitForSingleObject(stop_event, win32event.INFINITE)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=stop_when_asked, daemon=True).start()
    with suppress(KeyboardInterrupt):
        execute_from_command_line(["bingohall", "serve", "--host", "0.0.0.0", f"--port={port}"])
