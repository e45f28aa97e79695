"""These selectors say who may come in."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet

from core.prepared import prepared
from core.searching import is_found
from hall.details.selectors.hall import the_hall
from sales.accounts.models import Device, PlayerAccount
from sales.door.models import ExcludedPerson
from sales.door.rules.door import latest_birth_date
from sales.door.rules.names import Match, match, names_alike
from sales.till.shapes.till import AgeCheck


class Matches(NamedTuple):
    """This holds the entries that are surely this person, and those for a manager to decide on."""

    same: list[ExcludedPerson]
    near: list[ExcludedPerson]


def age_check() -> AgeCheck:
    hall = the_hall()
    return AgeCheck(
        minimum_age=hall.rules.minimum_age,
        born_by=latest_birth_date(hall.today(), hall.rules.minimum_age),
        ask_id_under_age=hall.rules.ask_id_under_age,
    )


def excluded_people() -> QuerySet[ExcludedPerson]:
    return ExcludedPerson.objects.exclude(until__lt=the_hall().today())


@prepared
def _listed_on(day: str) -> QuerySet[ExcludedPerson]:
    return ExcludedPerson.objects.filter(Q(until=None) | Q(until__gte=day))


def people_named_like(name: str) -> list[ExcludedPerson]:
    """Return the excluded people whose names contain what was typed, and then the near matches."""
    everyone = list(excluded_people())
    found = [person for person in everyone if is_found(name, person.name)]
    return found + [each for each in everyone if each not in found and names_alike(name, each.name)]


def matches_of(name: str, born_on: date | None) -> Matches:
    listed = _listed_on(the_hall().today().isoformat())
    judged = [(each, match(name, born_on, each.name, each.born_on)) for each in listed]
    return Matches(
        same=[person for person, how in judged if how == Match.SAME],
        near=[person for person, how in judged if how == Match.NEAR],
    )


def matches_of_account(account: PlayerAccount) -> Matches:
    """Return the matches of an account's holder, applying managers' decisions on the near ones."""
    if account.closed_at:
        return Matches([], [])
    same, near = matches_of(account.name, account.born_on)
    decided = dict(account.decisions.values_list("exclusion", "same_person")) if near else {}
    return Matches(
        same=same + [person for person in near if decided.get(person.id)],
        near=[person for person in near if person.id not in decided],
    )


def paired_accounts() -> list[PlayerAccount]:
    return list(PlayerAccount.objects.filter(id__in=Device.objects.in_use().values("account")))


def accounts_like(person: ExcludedPerson, accounts: list[PlayerAccount]) -> list[PlayerAccount]:
    return [
        account
        for account in accounts
        if match(account.name, account.born_on, person.name, person.born_on) != Match.NONE
    ]


def lapsed_exclusions() -> list[ExcludedPerson]:
    return list(ExcludedPerson.objects.filter(until__lt=the_hall().today()))
