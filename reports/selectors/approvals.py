"""These selectors find what took a second person's PIN or a manager's own authority."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from core.audit.models import AuditEntry
from hall.details.selectors.past_names import past_staff_names
from hall.staff.models import Staff
from reports.rules.entry_words import action_words


def noting(*flags: str) -> Q:
    """Match entries in which any of these facts is true.

    The stored text is searched, so that a fact inside one of a command's steps counts too.
    """
    return reduce(or_, (Q(facts__icontains=f'"{flag}": true') for flag in flags))


APPROVED = Q(facts__icontains='"approved_by": ')
OVERRIDES = {
    "refund.made": "Refund",
    "turbo.cards_refunded": "Turbo cards refunded",
    "voucher.reversed": "Voucher reversed",
    "pot.adjusted": "Pot adjusted",
    "pot.unrefunded_moved": "Unrefunded share put in a pot",
    "part.reconstructed": "Part reconstructed",
    "ruling.applied": "New ruling applied",
    "card.found_bad": "Card ruled on",
    "game.paper_changed": "Game's paper changed",
    "game.abandoned": "Game given up",
    "sheet_sale.entered": "Sale entered late",
    "floor_sales.voided": "Floor report voided",
    "deal.count_corrected": "Deal's count put right",
    "deal.entered_late": "Deal's sales entered late",
    "deal.slip_cancelled": "Break-open slip cancelled",
    "deal.reopened": "Deal put back on sale",
    "raffle.cancelled": "Raffle called off",
    "raffle.card_corrected": "Raffle's card put right",
    "raffle.taken_back": "Raffle prize taken back",
    "drawer.opened_for_test": "Drawer opened with no sale, to test it",
    "cards.given": "Free cards given",
    "account.pin_reset": "Player's PIN reset",
    "dispute.ruled_on": "Dispute ruled on",
    "ticket.ruled_on": "Unsigned ticket ruled on",
}
# Everyday commands, which are overrides only with one of these facts in their entry.
WHEN_NOTED = {
    "sale.voided": ("Someone else's sale voided", noting("override") | APPROVED),
    "raffle.voided": ("Raffle tickets refunded", noting("override")),
    "drawer.counted": ("Drawer counted again", noting("recount")),
    "cash.moved": ("Cash move entered after the count", noting("override")),
    "deal.counted": ("Deal closed, or found short", APPROVED),
    "floor_sales.reported": ("Floor sales after the close", APPROVED),
    "claim.declared": ("Card called back by hand", APPROVED),
    "claim.amended": ("Card called back by hand", APPROVED),
    "claim.verified": ("Card called back by hand", APPROVED),
    "hold.released": ("Held prize released", APPROVED),
    "account.cashed_out": ("Late cash-out", noting("exception")),
    "session.ended": ("Session abandoned", noting("abandoned")),
    "charity.assigned": ("Session's charity changed", APPROVED),
}
ROUTINE = {
    "cash.moved": "Cash handed over",
    "drawer.counted": "Count witnessed",
    "session.closed": "Session closed",
    "equipment.checked": "Equipment checked",
}
IS_OVERRIDE = reduce(
    or_,
    (Q(action=action) & noted for action, (_, noted) in WHEN_NOTED.items()),
    Q(action__in=list(OVERRIDES)),
)
IS_APPROVAL = IS_OVERRIDE | APPROVED


class Approval(NamedTuple):
    entry: int
    at: datetime
    session_id: int | None
    what: str
    actor_id: int | None
    actor: str
    approver_id: int | None
    approver: str


def _approver(facts: dict[str, Any]) -> str:
    nested = (_approver(step) for step in facts.get("steps", ()))
    return str(facts.get("approved_by") or next(filter(None, nested), ""))


def approvals_in(entries: QuerySet[AuditEntry], most: int | None = None) -> list[Approval]:
    names, by_username = past_staff_names(), dict(Staff.objects.values_list("username", "id"))
    overrides = OVERRIDES | {action: words for action, (words, _) in WHEN_NOTED.items()}
    found = []
    for entry in entries.annotate(overrides=ExpressionWrapper(IS_OVERRIDE, BooleanField()))[:most]:
        approver = by_username.get(_approver(entry.facts))
        words = overrides if entry.overrides else ROUTINE
        what = words.get(entry.action) or action_words(entry.action)
        who = (
            entry.actor_id,
            names.at_entry(entry.actor_id, entry.number),
            approver,
            names.at_entry(approver, entry.number),
        )
        found.append(Approval(entry.number, entry.at, entry.session_id, what, *who))
    return found
