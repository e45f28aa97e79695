"""These checks of players' accounts are run by `bingohall audit`."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q

from core.inspection import inspection
from core.money import dollars
from ledger import accounts
from ledger.models import Transfer
from sales.accounts.models import AccountMove, DealtFace


def _of_players() -> Iterator[Transfer]:
    theirs = Q(debit__startswith="player:") | Q(credit__startswith="player:")
    return Transfer.objects.filter(theirs).order_by("id").iterator()


@inspection
def no_account_was_ever_overdrawn() -> Iterator[str]:
    held: Counter[str] = Counter()
    for transfer in _of_players():
        held[transfer.credit] += transfer.amount_cents
        held[transfer.debit] -= transfer.amount_cents
        if accounts.kind_of(transfer.debit) == "player" and held[transfer.debit] < 0:
            short = dollars(-held[transfer.debit])
            yield f"{transfer.debit} was {short} overdrawn by audit entry {transfer.entry_number}."


@inspection
def account_moves_equal_the_ledger() -> Iterator[str]:
    booked: Counter[tuple[str, str]] = Counter()
    for transfer in _of_players():
        if transfer.kind in AccountMove.Kind.values:
            came = transfer.kind == AccountMove.Kind.DEPOSIT
            booked[transfer.ref, transfer.credit if came else transfer.debit] += (
                transfer.amount_cents
            )
    for move in AccountMove.objects.iterator():
        if booked.pop((move.ref, accounts.player(move.account_id)), 0) != move.amount_cents:
            yield f"Move {move.id} of player account {move.account_id} differs from the ledger."
    for ref, account in booked:
        yield f"The ledger has {ref} on {account}, but the account has no such move."


@inspection
def faces_belong_to_whoever_paid() -> Iterator[str]:
    strays = DealtFace.objects.exclude(
        account=F("line__sale__player"), game__session=F("line__sale__session")
    )
    for face in strays:
        yield f"Face {face.number} of game {face.game_id} is not on its buyer's account."
