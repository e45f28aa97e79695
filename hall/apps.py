from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class HallConfig(AppConfig):
    name = "hall"

    def ready(self) -> None:
        from core.database import triggers
        from core.faults import watch_for_faults
        from hall.backups.running_copy.changes import stop_before_migrating
        from hall.backups.upgrading import back_up_before_migrating

        watch_for_faults()
        pre_migrate.connect(back_up_before_migrating, sender=self)
        pre_migrate.connect(stop_before_migrating, sender=self)
        # SQLite rebuilds a table to change it, and silently loses its triggers.
        pre_migrate.connect(triggers.drop, sender=self)
        post_migrate.connect(triggers.install, sender=self)
