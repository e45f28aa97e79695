"""This service holds the event prizes that a correction of a game's balls has put in doubt."""

from core import commands
from core.audit.models import AuditEntry
from games.models import Game
from sessions.services.incidents import log_incident
from tickets.breakopens.models import Deal
from tickets.breakopens.rules.events import Evidence
from verification.holds.services.holds import hold_for_review
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.selectors.prizes import open_holds


def notice_event_prizes(game: Game) -> None:
    """Call this inside a command. The hall knows only the winning ticket, so a manager decides."""
    actor = commands.current().actor
    for deal in Deal.objects.filter(game=game, decided_at__isnull=False):
        if not (doubt := _doubt(deal, game)):
            continue
        text = f"The event prize of {deal} is in doubt. {doubt}"
        log_incident(actor=actor, session_id=game.session_id, kind="late_correction", text=text)
        for slip in deal.slips.filter(for_event=True, prize__status=Prize.Status.OWED):
            if all(hold.kind != Hold.Kind.REVIEW for hold in open_holds(slip.prize)):
                advice = "Allow it, or cancel the slip on the deal’s page."
                hold_for_review(actor=actor, number=slip.prize.number, reason=f"{text} {advice}")


def _doubt(deal: Deal, game: Game) -> str | None:
    decisions = AuditEntry.objects.filter(action="deal.event_decided", facts__serial=deal.serial)
    balls, deciding = decisions.latest("number").facts["balls"], deal.plan.deciding
    evidence = Evidence(
        tickets_on_sale=0, winning_ticket="", balls=balls, game=game.name, calls=game.record.calls
    )
    if fault := deciding.fault(evidence):
        return f"As corrected, {fault}"
    if (result := deciding.result(evidence)) != deal.result:
        return f"It was won on {deal.result}. As corrected, its ticket is complete on {result}."
    return None
