"""These pages show the backups and the recovery key."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.backups.disks import second_disks
from hall.backups.selectors.backups import backup_files, backup_folder, backup_plan, backup_standing
from hall.backups.selectors.protection import protection, restore_gaps
from hall.backups.selectors.sealing import key_needs_printing, key_printed_at
from hall.staff.roles import MANAGER
from hall.web.pages import page, page_of


@page("backups/", MANAGER, menu=("Hall", "Backups", 50))
def backup_list(request: HttpRequest) -> HttpResponse:
    context = {
        "standing": backup_standing(),
        "protection": protection(),
        "disks": second_disks(),
        "restores": restore_gaps(),
        "key_needs_printing": key_needs_printing(),
        "plan": backup_plan(),
        "folder": backup_folder(),
        "page": page_of(request, backup_files(), 25),
    }
    return render(request, "hall/backups/backups.html", context)


@page("recovery-key/", MANAGER)
def recovery_key(request: HttpRequest) -> HttpResponse:
    return render(request, "hall/backups/recovery_key.html", {"printed_at": key_printed_at()})
