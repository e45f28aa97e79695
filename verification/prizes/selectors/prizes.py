"""These selectors read prizes for the paymaster. Nothing here says who a winner is."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from core.errors import find
from core.money import WHOLE_BP
from games.prizes import PRIZE_KINDS
from hall.backups import numbering
from verification.claims.models import Claim
from verification.prizes.models.payments import Cheque, Payment
from verification.prizes.models.prizes import Hold, Prize, Purse
from verification.prizes.shapes.prizes import PaymentState, PrizeShare, PrizeState


def all_prizes() -> QuerySet[Prize]:
    return Prize.objects.select_related("session", "closing__part__game").prefetch_related(
        "holds",
        "closing__claims",
        "lines__purse__play__pot",
        "lines__purse__winners",
        "payments__actor",
        "payments__cheques",
    )


def next_prize_number() -> int:
    return numbering.next_number(numbering.PRIZE_SLIPS)


def game_name(path: str = "") -> Coalesce:
    """Return a query expression for a prize's game.

    `path` leads to the prize, as "prize__" does.
    """
    return Coalesce(f"{path}closing__part__game__name", f"{path}side_game")


def get_prize(number: int) -> Prize:
    numbering.refuse_if_skipped(numbering.PRIZE_SLIPS, number)
    return find(all_prizes(), f"prize slip {number}", number=number)


def waiting_prizes() -> QuerySet[Prize]:
    """Return the paymaster's queue, oldest first. It leaves out a $0 prize that is not goods."""
    owed = Prize.objects.filter(status=Prize.Status.OWED)
    of_goods = PRIZE_KINDS.keys_where(lambda kind: kind.is_goods)
    goods = owed.filter(
        closing__part__frozen_prize__kind__in=of_goods,
        lines__purse__kind=Purse.Kind.PRIZE,
    )
    return all_prizes().filter(Q(amount_cents__gt=0) | Q(id__in=goods), status=Prize.Status.OWED)


def prizes_with(status: str | None, session_id: int | None) -> QuerySet[Prize]:
    prizes = waiting_prizes() if status == Prize.Status.OWED else all_prizes()
    prizes = prizes.filter(status=status) if status else prizes
    return prizes.filter(session=session_id) if session_id else prizes


def open_holds(prize: Prize) -> list[Hold]:
    return [hold for hold in prize.holds.all() if hold.released_at is None]


def to_withhold(prize: Prize) -> int:
    return min(sum(hold.withheld_cents for hold in prize.holds.all()), prize.amount_cents)


def payment_of(prize: Prize) -> Payment | None:
    return next(iter(prize.payments.all()), None)


def standing_number(cheques: Iterable[Cheque]) -> int | None:
    """Return the number of the cheque that has not been spoiled, if there is one."""
    return next((cheque.number for cheque in cheques if cheque.spoiled_at is None), None)


def shares_in(prize: Prize) -> Counter[Purse]:
    shares: Counter[Purse] = Counter()
    for line in prize.lines.all():
        shares[line.purse] += line.amount_cents
    return shares


def merchandise_in(prize: Prize) -> tuple[str, int]:
    """Return the goods that the winner may take, and their cash value.

    Goods cannot be divided, so several winners share the cash instead.
    """
    if prize.closing is None:
        return (prize.side_prize, prize.amount_cents) if prize.side_goods else ("", 0)
    plan = prize.closing.part.prize_plan
    for purse, cents in shares_in(prize).items() if plan.is_goods else ():
        alone = {claim.player for claim in purse.winners.all()} == {prize.player_id}
        if purse.kind == Purse.Kind.PRIZE and alone and cents >= purse.amount_cents:
            # What a higher level or a bonus ball has added is paid in cash, beside the goods.
            more = any(c.bonus or c.pay_level_bp > WHOLE_BP for c in purse.winners.all())
            return plan.merchandise or "Merchandise", purse.amount_cents if more else cents
    return "", 0


def winning_claims(prize: Prize) -> list[Claim]:
    """Return the claims that won the prize. A side game's prize has none."""
    claims = prize.closing.claims.all() if prize.closing else []
    return [c for c in claims if c.player == prize.player_id and c.status == Claim.Status.VALID]


def payment_state(payment: Payment) -> PaymentState:
    cheque_number = standing_number(payment.cheques.all())
    return PaymentState.model_validate(
        {
            "at": payment.at,
            "by": payment.by,
            "method": payment.method,
            "cheque_number": cheque_number,
            "paid_cents": payment.paid_cents,
            "withheld_cents": payment.withheld_cents,
            "merchandise": payment.merchandise,
            "rounding_cents": payment.rounding_cents,
        }
    )


def prize_state(prize: Prize, *, discreet: bool = False) -> PrizeState:
    """Describe a prize. `discreet` leaves out what would show that a winner owes support."""
    part, payment = prize.closing.part if prize.closing else None, payment_of(prize)
    owed = prize.status == Prize.Status.OWED
    goods, goods_cents = merchandise_in(prize)
    return PrizeState.model_validate(
        {
            "number": prize.number,
            "status": prize.status,
            "amount_cents": prize.amount_cents,
            "holds": [hold.kind for hold in open_holds(prize)] if owed else [],
            "doubt": prize.closing.doubt if prize.closing and owed else "",
            "payable_at_seat": owed and not prize.holds.all(),
            "at": prize.at,
            "session_id": prize.session_id,
            "session": str(prize.session),
            "game": part.game.name if part else prize.side_game,
            "colour": part.game.colour if part else "",
            "pattern": part.pattern if part else prize.side_prize,
            "player": prize.player_id,
            "faces": [number for claim in winning_claims(prize) for number in claim.face_numbers],
            "shares": [
                PrizeShare(
                    name=purse.name,
                    pot=purse.play.pot.code if purse.play else None,
                    amount_cents=cents,
                )
                for purse, cents in shares_in(prize).items()
                if cents or (purse.play is None and purse.winners.all())
            ],
            "merchandise": goods,
            "merchandise_cents": goods_cents,
            "withheld_cents": None if discreet else to_withhold(prize),
            "payment": payment_state(payment) if payment and not discreet else None,
        }
    )
