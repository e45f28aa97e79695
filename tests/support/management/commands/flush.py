from django.core.management.commands import flush

from core.database import triggers


class Command(flush.Command):
    """Only the tests may empty the history tables."""

    def handle(self, **options):
        triggers.drop()
        super().handle(**options)
        triggers.install()
