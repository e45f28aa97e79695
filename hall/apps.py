"""This module connects the hall to the hooks of `core` and to Django's migration signals."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class HallConfig(AppConfig):
    name = "hall"

    def ready(self) -> None:
        # These import models, which cannot be done before the apps are ready.
        from core import hooks
        from core.database import triggers
        from core.faults import watch_for_faults
        from hall.backups.running_copy.changes import stop_before_migrating
        from hall.backups.selectors.sealing import withheld_entries
        from hall.backups.upgrading import back_up_before_migrating
        from hall.details.selectors.hall import hall_if_set_up
        from hall.staff.authentication import SignedIn, WithToken
        from hall.web import throttle

        hooks.hall_if_set_up = hall_if_set_up
        hooks.authenticators = [WithToken, SignedIn]
        hooks.check_approval = throttle.check_approval
        hooks.limit_wrong_tries = throttle.limit_wrong_tries
        hooks.withheld_entries = withheld_entries
        hooks.before_upgrade = back_up_before_migrating

        watch_for_faults()
        pre_migrate.connect(stop_before_migrating, sender=self)
        # SQLite rebuilds a table to change it, and silently loses its triggers.
        pre_migrate.connect(triggers.drop, sender=self)
        post_migrate.connect(triggers.install, sender=self)
