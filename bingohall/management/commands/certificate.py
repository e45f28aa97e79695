"""This command shows the fingerprints of the hall's certificates."""

from typing import Any

from bingohall.https.authority import authorities
from core.management.base import HallCommand


class Command(HallCommand):
    help = "Show the fingerprint that a new station checks before it trusts the hall."
    migrates_first = False

    def handle(self, *args: Any, **options: Any) -> None:
        made = authorities()
        for authority in made:
            self.stdout.write(authority.title)
            self.stdout.write(f"  For      {', '.join(authority.names)}")
            self.stdout.write(f"  SHA-256  {authority.sha256}")
            self.stdout.write(f"  SHA-1    {authority.sha1}")
            self.stdout.write(f"  File     {authority.file}")
        if not made:
            self.stdout.write("There is none yet. `bingohall serve --host 0.0.0.0` makes it.")
