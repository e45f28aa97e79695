from django.core.management.commands import flush

from core.database import triggers


class Command(flush.Command):
    """Only the tests may empty the history tables."""

    def handle(self, **options):
        triggers.drop()
        # Django would fill its tables of permissions again, and the hall does not use them.
        super().handle(**options | {"inhibit_post_migrate": True})
        triggers.install()
