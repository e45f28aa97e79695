"""This is the robot paymaster, who has the runner take small prizes to the seat."""

from demo.robots.cast import Cast
from demo.robots.floats import top_up
from sessions.models import BingoSession
from verification.holds.services import holds
from verification.prizes.models.payments import Cheque
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.selectors.prizes import merchandise_in
from verification.prizes.services.payouts import pay_prize
from verification.prizes.shapes.prizes import FroCheck, NewPayment, Review, Signature, TicketRuling

WINNER = "Practice Player"
AT_THE_SEAT_CENTS = 50_00
BY_CHEQUE_CENTS = 1_000_00
FIRST_CHEQUE = 1001
WITHHOLD_CHANCE = 0.08
GOODS_CHANCE = 0.7  # This share of winners takes the merchandise, and not its cash value.


def next_cheque() -> int:
    last = Cheque.objects.last()
    return last.number + 1 if last else FIRST_CHEQUE


class Paymaster:
    def __init__(self, cast: Cast) -> None:
        self.cast, self.actor = cast, cast.paymaster

    def pay_queue(self, session: BingoSession | None, *, leaving: int = 0) -> None:
        """Pay prizes from this session's drawers, oldest first, leaving the newest for a person."""
        in_doubt = Hold.objects.filter(
            kind__in=(Hold.Kind.RULING, Hold.Kind.LINK), released_at=None
        )
        owed = list(Prize.objects.filter(status=Prize.Status.OWED).exclude(holds__in=in_doubt))
        for prize in owed[: max(len(owed) - leaving, 0)]:
            self._pay(session, prize)

    def _pay(self, session: BingoSession | None, prize: Prize) -> None:
        held = list(prize.holds.all())
        withheld = sum(
            hold.withheld_cents if hold.released_at else self._release(prize, hold) for hold in held
        )
        due = prize.amount_cents - withheld
        dealt = prize.player.dealt if prize.player else None
        if account := prize.account_id or (dealt and dealt.account_id):
            credited = prize.payments.exists()  # Its last hold's release sends it to the balance.
            self.cast.witness.kept_from_balance(
                account, withheld if credited else prize.amount_cents
            )
            if credited:
                self.cast.witness.paid(
                    self.actor, withheld, withheld_cents=withheld, by_cheque=False
                )
                return
        goods, worth = merchandise_in(prize)
        wanted = self.cast.dice("goods", prize.number).random() < GOODS_CHANCE
        takes_goods = bool(goods) and wanted and not withheld
        in_goods = worth if takes_goods else 0
        due -= in_goods
        at_the_seat = session and not held and not goods and due <= AT_THE_SEAT_CENTS
        payer = self.cast.runner if at_the_seat else self.actor
        by_cheque = due >= BY_CHEQUE_CENTS
        if by_cheque:
            how = NewPayment(method="cheque", cheque_number=next_cheque(), merchandise=takes_goods)
        else:
            how = NewPayment(merchandise=takes_goods)
            if session:
                top_up(self.cast, session, payer, due)
        pay_prize(actor=payer, number=prize.number, how=how)
        self.cast.witness.paid(
            payer,
            prize.amount_cents,
            withheld_cents=withheld,
            by_cheque=by_cheque,
            in_goods=in_goods,
        )

    def _release(self, prize: Prize, hold: Hold) -> int:
        """Release a hold, and return the cents that are to be withheld."""
        number, manager = prize.number, self.cast.manager
        match hold.kind:
            case Hold.Kind.FRO:
                owes = self.cast.dice("fro", number).random() < WITHHOLD_CHANCE
                cents = prize.amount_cents // 4 if owes else 0
                check = FroCheck(
                    name=WINNER,
                    id_kind="Driver's licence",
                    reference=f"PRACTICE-{number}",
                    result="withhold" if cents else "clear",
                    withheld_cents=cents,
                )
                holds.record_fro_check(actor=self.actor, number=number, check=check)
                return cents
            case Hold.Kind.SIGNATURE:
                signature = Signature(
                    name=WINNER, address="1 Practice Street", phone="555-0100", card_inspected=True
                )
                holds.record_signature(actor=self.actor, number=number, signature=signature)
            case Hold.Kind.MANAGER:
                ruling = TicketRuling(allow=True, photo_id_seen=True, reason="Signed at the desk.")
                holds.rule_on_ticket(actor=manager, approver=None, number=number, ruling=ruling)
            case _:
                review = Review(reason="Nothing was found wrong.")
                holds.end_review(actor=manager, approver=None, number=number, review=review)
        return 0
