"""The list of excluded people. The audit trail gets an entry's number, never a name."""

from hall import clock
from hall.errors import BadInput, find
from hall.models import Staff
from hall.runner import command, note
from hall.selectors.hall import the_hall
from sales.models import ExcludedPerson
from sales.rules.door import without_name
from sales.shapes.door import NewExclusion


@command("exclusion.added")
def exclude_person(*, actor: Staff, details: NewExclusion) -> ExcludedPerson:
    today = the_hall().today()
    if details.until and details.until < today:
        raise BadInput.at("until", "That day has passed. Enter the last day of the exclusion.")
    if details.born_on and details.born_on > today:
        raise BadInput.at("born_on", "That date of birth is in the future.")
    person = ExcludedPerson.objects.create(added_at=clock.now(), **dict(details))
    note(exclusion=person.id, ground=person.ground, until=person.until)
    return person


@command("exclusion.ended")
def end_exclusion(*, actor: Staff, exclusion_id: int, reason: str) -> None:
    person = find(ExcludedPerson.objects.all(), "such person on the list", id=exclusion_id)
    note(exclusion=exclusion_id, reason=without_name(reason, person.name))
    person.delete()
