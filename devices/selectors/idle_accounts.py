"""This selector finds the player accounts that are due to be closed."""

from datetime import timedelta

from django.db.models import QuerySet

from core import clock
from core.audit.models import AuditEntry
from floor.stage.side_games import side_games
from hall.details.selectors.hall import the_hall
from sales.accounts.models import PlayerAccount
from sales.accounts.selectors.players import player_balances
from sessions.models import BingoSession
from verification.prizes.models.prizes import Prize


def accounts_past_keeping() -> QuerySet[PlayerAccount]:
    """Return the accounts that are empty, owed nothing, and long out of use.

    An account stays if it was used or self-excluded within the time that the hall keeps details.
    """
    hall = the_hall()
    kept_for = timedelta(days=hall.rules.winner_details_days)
    before = clock.sure_now() - kept_for
    accounts = PlayerAccount.objects.filter(closed_at=None)
    used = AuditEntry.objects.filter(number__in=accounts.values("changed_entry"), at__gte=before)
    owed = Prize.objects.filter(status=Prize.Status.OWED, amount_cents__gt=0)
    owed_to = {
        each for pair in owed.values_list("account", "player__dealt__account") for each in pair
    }
    idle = (
        accounts.filter(opened_at__lt=before)
        .exclude(changed_entry__in=used.values("number"))
        .exclude(excluded_until__gte=before.astimezone(hall.zone).date())
        .exclude(id__in=[*player_balances(), *filter(None, owed_to)])
        .exclude(sales__session__status=BingoSession.Status.OPEN)
    )
    for game in side_games():
        idle = idle.exclude(id__in=game.accounts_in_open_sessions())
    return idle
