"""These routes list, make, download and restore backups."""

from django.conf import settings
from django.http import FileResponse

from core.web import api
from core.web.access import ANYONE
from core.web.api import ApiRequest
from hall.backups.disks import second_disks
from hall.backups.selectors.backups import backup_file, backup_files, backup_plan, backup_standing
from hall.backups.selectors.protection import protection, restore_gaps
from hall.backups.services import backups as services
from hall.backups.shapes import (
    BackupChoices,
    Backups,
    BackupSettings,
    BackupStanding,
    FoundDisk,
    KeptBackup,
    RestoreCode,
    Restored,
)
from hall.details.services.setup import require_setup_code
from hall.staff.roles import MANAGER
from hall.web.throttle import limit_wrong_tries


@api.get("backups/", MANAGER)
def list_backups(request: ApiRequest) -> Backups:
    """The backups that are kept, newest first, and whether one is overdue or failing."""
    return Backups(
        standing=backup_standing(),
        protection=protection(),
        restores=restore_gaps(),
        settings=BackupSettings.model_validate(backup_plan()),
        files=[KeptBackup.model_validate(file) for file in backup_files()],
    )


@api.get("backups/disks/", MANAGER)
def list_disks(request: ApiRequest) -> list[FoundDisk]:
    """The server's other disks and shares, any of which can be chosen as the folder."""
    return [FoundDisk.model_validate(disk) for disk in second_disks()]


@api.post("backups/", MANAGER, status=202)
def request_backup(request: ApiRequest) -> BackupStanding:
    """Start a backup. It is done when `waiting` turns false."""
    services.request_backup(actor=request.actor)
    return backup_standing()


@api.put("backups/settings/", MANAGER)
def plan_backups(request: ApiRequest, body: BackupChoices) -> BackupSettings:
    """Choose the folder for backups, and how long they are kept."""
    return BackupSettings.model_validate(services.plan_backups(actor=request.actor, choices=body))


@api.get("backups/files/<str:name>", MANAGER)
def download_backup(request: ApiRequest, name: str) -> FileResponse:
    """Download one backup."""
    return FileResponse(backup_file(name).path.open("rb"), as_attachment=True)


@api.post(
    "backups/restore/", ANYONE, once=False, upload=True, upload_bytes=settings.MAX_UPLOAD_BYTES
)
def restore_backup(request: ApiRequest, query: RestoreCode) -> Restored:
    """Restore a backup into a hall that is not yet set up.

    The code is in the query, so that a stranger's upload is refused unread. The recovery key is
    the form's field `key`. Without it, no name or password comes back.
    """
    with limit_wrong_tries(request.http):
        require_setup_code(query.code)
    return services.restore(request.file.open("rb"), request.http.POST.get("key", ""))
