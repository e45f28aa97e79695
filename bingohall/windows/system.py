"""This module makes and undoes the installer's changes to Windows. It needs an administrator."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import win32api
import win32security
import win32service
import win32serviceutil

from bingohall.windows import plan, supervisor
from core.errors import Refusal

RESTART_MS = 5000
A_DAY_SECONDS = 24 * 3600


def _trusted_owners() -> list[Any]:
    token = win32security.OpenProcessToken(win32api.GetCurrentProcess(), win32security.TOKEN_QUERY)
    installer, _ = win32security.GetTokenInformation(token, win32security.TokenUser)
    known = (win32security.WinBuiltinAdministratorsSid, win32security.WinLocalSystemSid)
    return [installer, *map(win32security.CreateWellKnownSid, known)]


def make_private(folder: Path) -> None:
    """Make the data folder, and close it to the PC's ordinary users."""
    kind, owner = win32security.SE_FILE_OBJECT, win32security.OWNER_SECURITY_INFORMATION
    folder.mkdir(exist_ok=True)
    # Any user may make a folder there, and could leave a secret key of their own choosing in it.
    found = win32security.GetNamedSecurityInfo(str(folder), kind, owner)
    if found.GetSecurityDescriptorOwner() not in _trusted_owners():
        message = f"Another user of this PC made {folder}. Rename it, and install again."
        raise Refusal("unsafe_data_folder", message)
    wanted = win32security.ConvertStringSecurityDescriptorToSecurityDescriptor(
        plan.folder_rights(), win32security.SDDL_REVISION_1
    )
    parts = owner | win32security.DACL_SECURITY_INFORMATION
    parts |= win32security.PROTECTED_DACL_SECURITY_INFORMATION
    administrators, rights = wanted.GetSecurityDescriptorOwner(), wanted.GetSecurityDescriptorDacl()
    win32security.SetNamedSecurityInfo(str(folder), kind, parts, administrators, None, rights, None)


@contextmanager
def _services() -> Iterator[Any]:
    manager = win32service.OpenSCManager(None, None, win32service.SC_MANAGER_ALL_ACCESS)
    try:
        yield manager
    finally:
        manager.Close()


def _is_registered() -> bool:
    with _services() as manager:
        return any(name == plan.SERVICE for name, *_ in win32service.EnumServicesStatus(manager))


def register_service(port: int) -> None:
    program, *arguments = plan.command("service", port)
    line = f'"{program}" {subprocess.list2cmdline(arguments)}'
    how = (
        win32service.SERVICE_WIN32_OWN_PROCESS,
        win32service.SERVICE_AUTO_START,
        win32service.SERVICE_ERROR_NORMAL,
    )
    terms = (*how, line, None, False, None, plan.ACCOUNT, None)
    access = win32service.SERVICE_ALL_ACCESS
    with _services() as manager:
        if _is_registered():
            service = win32service.OpenService(manager, plan.SERVICE, access)
            win32service.ChangeServiceConfig(service, *terms, plan.TITLE)
        else:
            service = win32service.CreateService(manager, plan.SERVICE, plan.TITLE, access, *terms)
    restarts = [(win32service.SC_ACTION_RESTART, RESTART_MS)] * 3  # Windows repeats the last.
    for level, setting in {
        win32service.SERVICE_CONFIG_DESCRIPTION: "Runs the hall's tills, caller and monitors.",
        win32service.SERVICE_CONFIG_FAILURE_ACTIONS: {
            "ResetPeriod": A_DAY_SECONDS,
            "RebootMsg": None,
            "Command": None,
            "Actions": restarts,
        },
    }.items():
        win32service.ChangeServiceConfig2(service, level, setting)
    service.Close()
    # It is restarted after an error as after a crash, and may not act as another user.
    _run("sc", f"failureflag {plan.SERVICE} 1")
    _run("sc", f"privs {plan.SERVICE} SeChangeNotifyPrivilege")


def _state() -> int:
    return int(win32serviceutil.QueryServiceStatus(plan.SERVICE)[1])


def start_service() -> None:
    if _state() == win32service.SERVICE_STOPPED:
        win32serviceutil.StartService(plan.SERVICE)


def stop_service() -> None:
    if not _is_registered():
        return
    if _state() == win32service.SERVICE_RUNNING:
        win32serviceutil.StopService(plan.SERVICE)
    patience = int(supervisor.STOP_SECONDS) * 2
    win32serviceutil.WaitForServiceStatus(plan.SERVICE, win32service.SERVICE_STOPPED, patience)


def remove_service() -> None:
    stop_service()
    if _is_registered():
        win32serviceutil.RemoveService(plan.SERVICE)


def _run(tool: str, words: str) -> bool:
    program = Path(win32api.GetSystemDirectory(), f"{tool}.exe")
    return subprocess.run(f'"{program}" {words}', capture_output=True, check=False).returncode == 0


def close_firewall() -> None:
    _run("netsh", f'advfirewall firewall delete rule name="{plan.TITLE}"')


def open_firewall(tcp_ports: list[int]) -> bool:
    """Say whether it worked. It does not where another firewall has replaced Windows' own."""
    close_firewall()
    rules = plan.firewall_rules(sys.executable, tcp_ports)
    return all(_run("netsh", f"advfirewall firewall {rule}") for rule in rules)
