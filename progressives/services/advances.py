"""This command records the days on which a daily count rose."""

from core.commands import command, note
from progressives.models import CountAdvance
from progressives.selectors.advances import unrecorded_advances


@command("counts.advanced")
def record_advances(*, actor: None = None) -> list[CountAdvance]:
    advances = CountAdvance.objects.bulk_create(unrecorded_advances())
    note(advances=[[each.pot.code, each.day, each.count] for each in advances])
    return advances
