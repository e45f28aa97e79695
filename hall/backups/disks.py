"""This module finds this PC's disks and shares, and says which disk a folder is on."""

import os
import re
import struct
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from errno import ETIMEDOUT
from pathlib import Path
from typing import Any, TypeVar

import psutil
from django.conf import settings

from core.database.own_disk import SHARES
from core.flushing import flush_to_disk

T = TypeVar("T")

PATIENCE_SECONDS = 3.0
BLOCK_DEVICES = Path("/sys/dev/block")
_OF_THE_SYSTEM = ("/boot", "/efi", "/snap", "/System", "/private", "/var/lib", "/etc")
_IOCTL_STORAGE_GET_DEVICE_NUMBER = 0x2D1080

_asking: dict[object, Future[Any]] = {}
_asking_lock = threading.Lock()


@dataclass(frozen=True)
class Disk:
    folder: str
    is_share: bool
    free_bytes: int


def without_hanging(work: Callable[..., T], *arguments: object) -> T:
    """Run `work`, but raise OSError if it is slow, since a lost share can hang for minutes.

    While one call is hanging, the same call fails at once, so that threads do not pile up.
    """
    key = (work, arguments)
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(work(*arguments))
        except Exception as error:
            answer.set_exception(error)
        finally:
            with _asking_lock:
                if _asking.get(key) is answer:
                    del _asking[key]

    if key not in _asking:
        threading.Thread(target=run, name="disk", daemon=True).start()
        with suppress(TimeoutError):
            return answer.result(PATIENCE_SECONDS)
        with _asking_lock:
            if not answer.done():
                _asking[key] = answer
    raise OSError(ETIMEDOUT, "it does not answer")


def sync_folder(folder: Path) -> None:
    """Flush a folder, so that a new file name in it survives a power cut.

    Windows neither needs nor allows this.
    """
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            flush_to_disk(handle)
        finally:
            os.close(handle)


def on_the_halls_disk(folder: Path) -> bool:
    """Say whether a folder is on the same physical disk as the hall's data.

    Another partition of that disk counts as the same, where the system can tell.
    """
    return bool(_physical_disks(folder) & _physical_disks(settings.DATA_DIR))


def second_disks() -> list[Disk]:
    """Return the mounted disks and shares that could hold the hall's copy."""
    found = {}
    for partition in psutil.disk_partitions(all=True):
        options = partition.opts.split(",")
        is_share = partition.fstype in SHARES or "remote" in options
        is_disk = partition.device.startswith("/dev/") or sys.platform == "win32"
        read_only = {"ro", "readonly", "cdrom"} & set(options)
        unfit = read_only or partition.mountpoint.startswith(_OF_THE_SYSTEM)
        if (is_share or is_disk) and not unfit:
            with suppress(OSError):
                if disk := without_hanging(_usable, partition.mountpoint, is_share):
                    found[disk.folder] = disk
    return list(found.values())


def is_on_a_second_disk(folder: Path) -> bool:
    """Say whether a folder is on another mounted disk or share.

    The system's own disk does not count, because an unplugged disk's mount point lies on it.
    """
    device = folder.stat().st_dev
    mounts = [Path(disk.folder) for disk in second_disks() if disk.folder != "/"]
    return any(mount.stat().st_dev == device for mount in mounts if _holds(mount, folder))


def _holds(mount: Path, folder: Path) -> bool:
    return folder.resolve().is_relative_to(mount.resolve())


def _usable(mount_point: str, is_share: bool) -> Disk | None:
    folder = Path(mount_point)
    if not folder.is_dir() or not os.access(folder, os.W_OK) or on_the_halls_disk(folder):
        return None
    return Disk(mount_point, is_share, psutil.disk_usage(mount_point).free)


def _physical_disks(folder: Path) -> set[str]:
    volume = folder.stat().st_dev
    names = {f"volume {volume}"}
    if sys.platform == "win32":
        return names | _windows_disks(folder)
    # Some file systems, such as Btrfs, give a folder a device number that is not its disk's.
    mounted = [p for p in psutil.disk_partitions(all=True) if _is_mount_of(p.mountpoint, folder)]
    device = max(reversed(mounted), key=lambda each: len(each.mountpoint)).device if mounted else ""
    if device.startswith("/dev/"):
        with suppress(OSError):
            volume = Path(device).stat().st_rdev
        names.update(re.findall(r"^/dev/disk\d+", device))  # As macOS names a partition's disk.
    return names | disks_under(BLOCK_DEVICES / f"{os.major(volume)}:{os.minor(volume)}")


def _is_mount_of(mount_point: str, folder: Path) -> bool:
    # The mount point itself is not touched, since it may be a share that hangs.
    return folder.resolve().is_relative_to(mount_point)


def disks_under(device: Path) -> set[str]:
    """Follow one of Linux's block devices down through volumes and partitions to whole disks."""
    if not device.exists():
        return set()
    device = device.resolve()
    if below := list(device.glob("slaves/*")):
        return {disk for each in below for disk in disks_under(each)}
    return {device.parent.name if (device / "partition").exists() else device.name}


def _windows_disks(folder: Path) -> set[str]:
    """Ask Windows which disk a folder is on. A share, or a volume that spans disks, has none."""
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateFileW.restype = wintypes.HANDLE
        # Opened with no access rights, a volume can be asked this without being an administrator.
        volume = wintypes.HANDLE(
            kernel.CreateFileW(rf"\\.\{folder.resolve().drive}", 0, 3, None, 3, 0, None)
        )
        answer, size = ctypes.create_string_buffer(12), wintypes.DWORD()
        answered = kernel.DeviceIoControl(
            volume, _IOCTL_STORAGE_GET_DEVICE_NUMBER, None, 0, answer, 12, ctypes.byref(size), None
        )
        kernel.CloseHandle(volume)
        if answered:
            kind, number, _partition = struct.unpack("III", answer.raw)
            return {f"disk {kind}:{number}"}
    return set()
