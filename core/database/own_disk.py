"""This module refuses a data folder on a network share, or in one that a cloud drive syncs.

SQLite loses records in such places.
"""

import os
import re
from pathlib import Path

import psutil

from core.errors import BadInstallation

# These are the file systems of network shares.
SHARES = ("cifs", "smb3", "smbfs", "nfs", "nfs4", "afpfs", "fuse.sshfs")
_REMOTE = re.compile(r"davfs|webdav|ceph|afs|fuse\..*(rclone|drive|dav|gvfs|gluster|s3fs|cloud).*")
# Cloud drives give these names to the folders that they sync.
_SYNCED_NAME = re.compile(
    r"(OneDrive|Dropbox)( - .+| \(.+\))?|Google Drive|My Drive|Shared drives"
    r"|iCloud ?Drive|Mobile Documents|CloudStorage"
)
# They leave these files at the top of a synced folder, whatever it is called.
_SYNCED_MARKS = (".dropbox.cache", ".stfolder", ".tmp.drivedownload", ".sync_*.db", "._sync_*.db")
_SYNCED_SETTINGS = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")


def require_own_disk(folder: Path) -> None:
    if _is_on_a_share(folder):
        where = "on a network share"
    elif synced := _synced_folder_above(folder):
        where = f"inside {synced}, which a cloud drive syncs"
    else:
        return
    raise BadInstallation(
        "unsafe_data_folder",
        f"The data folder {folder} is {where}. The hall's records can be damaged there.",
        "Move the folder to this PC's own disk, and set BINGOHALL_DATA_DIR to its new place. "
        "Backups may go to a share or a synced folder.",
    )


def _is_on_a_share(folder: Path) -> bool:
    if re.match(r"\\\\(?!\?\\[A-Za-z]:)", folder.drive):
        return True  # This is how Windows names a share.
    above = [p for p in psutil.disk_partitions(all=True) if folder.is_relative_to(p.mountpoint)]
    # Of two mounts at one place, the later hides the earlier.
    mount = max(reversed(above), key=lambda each: len(each.mountpoint), default=None)
    if mount is None:
        return False
    remote = "remote" in mount.opts.split(",")
    return remote or mount.fstype in SHARES or bool(_REMOTE.fullmatch(mount.fstype))


def _synced_folder_above(folder: Path) -> Path | None:
    named = [Path(place) for name in _SYNCED_SETTINGS if (place := os.environ.get(name))]
    for each in (folder, *folder.parents):
        marked = any(any(each.glob(mark)) for mark in _SYNCED_MARKS)
        if marked or each in named or _SYNCED_NAME.fullmatch(each.name):
            return each
    return None
