"""This module makes the pack's table of linked games, if the session played any."""

from collections import Counter, defaultdict

from ledger import accounts
from ledger.models import Transfer
from links.books.models import BookedGame
from reports.framework import Cell, Table, text
from reports.selectors.linked_games import FIGURES, SETTLES, SETTLES_NOTE
from sessions.models import BingoSession


def tables(session: BingoSession, last_entry: int) -> list[Table]:
    """Read each line from the ledger, so that a later correction leaves a signed pack alone."""
    played = BookedGame.objects.filter(game__session=session).select_related("game")
    transfers = Transfer.objects.filter(
        session_id=session.id, kind="linked_game", entry_number__lte=last_entry
    )
    owed: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in transfers:
        debit, credit = accounts.kind_of(each.debit), accounts.kind_of(each.credit)
        if credit == "link":
            owed[each.ref][debit] += each.amount_cents
        elif debit == "link":
            owed[each.ref][credit] -= each.amount_cents
    rows: list[list[Cell]] = [
        [each.game.name, by["link_shares"], -by["link_prizes"], -by["errors"], by.total()]
        for each in played
        if (by := owed.get(each.own_ref))
    ]
    columns = [text("game", "Game"), *FIGURES[2:], SETTLES]
    return [Table("linked-games", "Linked games", columns, rows, note=SETTLES_NOTE)] if rows else []
