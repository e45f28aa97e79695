"""These tables list the wins that needed a witness, a signature, a ruling or a pay level."""

from datetime import datetime
from typing import Any

from django.db.models import Q, Sum

from hall.details.selectors.past_names import PastNames
from reports.framework import (
    WHEN,
    Cell,
    Link,
    Table,
    moment,
    money,
    serial,
    text,
)
from reports.records.common import Sessions, name_at_close, when
from verification.claims.models import Claim, Closing
from verification.disputes.models import Dispute
from verification.prizes.models.prizes import Hold, Prize, Purse
from verification.prizes.selectors.as_signed import SignedFacts
from verification.prizes.selectors.prizes import game_name

Kept = dict[Closing, SignedFacts]
CALL_BACK = {
    "checker": text("read_by", "Read by"),
    "neutral_player": text("witness", "Witness"),
    "official": text("official", "Official"),
    "reason": text("reason", "Reason"),
}


def _verdict(claim: Claim, kept: Kept) -> str:
    if claim.closing in kept and claim.status != Claim.Status.WITHDRAWN:
        return "Valid" if claim.id in kept[claim.closing]["valid_claims"] else "Invalid"
    return claim.status.title()


def call_backs(sessions: Sessions, kept: Kept) -> Table:
    claims = Claim.objects.filter(part__game__session__in=sessions, call_back__isnull=False)
    rows: list[list[Cell]] = [
        [
            *when(each.part.game.session),
            Link(each.part.game.name, f"/reports/replays/{each.part.game_id}/"),
            each.face_number,
            _verdict(each, kept),
            *(each.call_back.get(name, "") for name in CALL_BACK),
        ]
        for each in claims.select_related("part__game__session", "closing")
        if each.call_back
    ]
    columns = [
        text("game", "Game"),
        serial("face", "Face"),
        text("verdict", "Verdict"),
        *CALL_BACK.values(),
    ]
    return Table("manual-call-backs", "Manual call-backs", [*WHEN, *columns], rows)


def signed_for(sessions: Sessions, until: datetime, people: PastNames, kept: Kept) -> Table:
    holds = Hold.objects.filter(kind=Hold.Kind.SIGNATURE, prize__session__in=sessions)
    standing = holds.exclude(prize__status=Prize.Status.CANCELLED).exclude(prize__closing__in=kept)
    numbers = [number for facts in kept.values() for number in facts["slips_to_sign"]]
    slips = Prize.objects.filter(Q(id__in=standing.values("prize")) | Q(number__in=numbers))
    slips = slips.filter(at__lte=until).select_related("session").order_by("number")
    signatures = {hold.prize_id: hold for hold in holds.filter(released_at__lte=until)}
    since = Sum("lines__amount_cents", filter=Q(lines__at__gt=until), default=0)
    rows = []
    for slip in slips.annotate(game=game_name(), added_since=since):
        signed: list[Cell] = [None, "Not signed"]
        if hold := signatures.get(slip.id):
            signed = [hold.released_at, name_at_close(people, hold.released_by_id, slip.session)]
        cents = slip.amount_cents - slip.added_since
        rows.append([*when(slip.session), slip.number, slip.game, *signed, cents])
    columns = [
        serial("slip", "Slip"),
        text("game", "Game"),
        moment("signed_at", "Signed"),
        text("inspected_by", "Inspected by"),
        money("prize_cents", "Prize"),
    ]
    return Table("prizes-signed-for", "Prizes signed for", [*WHEN, *columns], rows)


def disputes(sessions: Sessions, until: datetime, people: PastNames) -> Table:
    found = Dispute.objects.filter(closing__part__game__session__in=sessions, at__lte=until)
    rows = []
    for each in found.select_related("closing__part__game__session"):
        game, ruled = each.closing.part.game, each.ruled_at and each.ruled_at <= until
        ruling: list[Cell] = [
            each.ruling,
            name_at_close(people, each.ruled_by_id, game.session),
            each.award_cents,
        ]
        replay = Link(game.name, f"/reports/replays/{game.id}/")
        outcome = ruling if ruled else ["Not yet ruled on", None, 0]
        rows.append([*when(game.session), replay, each.face_number, *outcome])
    columns = [
        text("game", "Game"),
        serial("face", "Face"),
        text("ruling", "Ruling"),
        text("by", "By"),
        money("awarded_cents", "Awarded"),
    ]
    return Table("disputes", "Disputes", [*WHEN, *columns], rows)


def pay_levels(sessions: Sessions, until: datetime, kept: Kept) -> Table:
    purses = Purse.objects.filter(
        closing__part__game__session__in=sessions, closing__at__lte=until, closing__undone_at=None
    ).exclude(levels_cents=0)
    game = "closing__part__game__"
    fields = (f"{game}session__business_date", f"{game}session__name", f"{game}name", "name")
    standing = purses.exclude(closing__in=kept)
    found: list[tuple[Any, ...]] = [
        *standing.values_list("closing", *fields, "amount_cents", "levels_cents"),
        *(
            (closing.id, *when(closing.part.game.session), closing.part.game.name, *level)
            for closing, facts in kept.items()
            for level in facts["pay_levels"]
        ),
    ]
    found.sort(key=lambda row: row[0])
    rows = [[*facts, cents, change, cents + change] for _, *facts, cents, change in found]
    amounts = [
        money("announced_cents", "Announced"),
        money("changed_by_cents", "Changed by"),
        money("won_cents", "Won"),
    ]
    note = "Prizes that a pay level, a minimum payout or a bonus ball changed, before rounding."
    return Table(
        "pay-levels",
        "Pay levels",
        [*WHEN, text("game", "Game"), text("for", "For"), *amounts],
        rows,
        note=note,
    )
