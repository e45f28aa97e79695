"""These selectors read a link's statements, and check them against this hall's ledger."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet, Sum

from ledger import accounts
from ledger.models import Transfer
from links.books.messages import MOST_GAMES, TOPIC, Check, Difference, Statement
from links.books.models import BookedLine
from links.books.rules.statements import payments_of
from links.books.shapes import LinkStatement, StatedHall, StatedPayment
from links.joining.models import Link
from links.wire.models import Incoming
from sessions.selectors.charities import month_of


def unstated_lines(link: Link) -> QuerySet[BookedLine]:
    """Return the host's lines that no statement has yet, or that have been corrected since."""
    return BookedLine.objects.filter(booked__link=link, stated=False).select_related("booked")


def settled_by_ref(account: str) -> Counter[str]:
    """Return what each record has added to what the ledger owes on this account."""
    transfers = Transfer.objects.filter(Q(debit=account) | Q(credit=account))
    owed: Counter[str] = Counter()
    for ref, credit, cents in transfers.values_list("ref", "credit").annotate(Sum("amount_cents")):
        owed[ref] += cents if credit == account else -cents
    return owed


def accepted_ref(link: Link, game: int) -> str:
    """Return the ledger's ref for what a member books to come to the host's figure for a game."""
    return f"link_accepted:{link.id}-{game}"


def settled_by_game(link: Link) -> Counter[int]:
    """Return what this hall's ledger settles for each of the link's games, by its number."""
    owed = settled_by_ref(accounts.link(link.code, link.own_number))
    games = link.booked_games.only("link", "number")
    settled = Counter({game.number: owed[game.own_ref] for game in games})
    for ref, cents in owed.items():
        if ref.startswith("link_accepted:"):
            settled[int(ref.rpartition("-")[2])] += cents
    return settled


def own_checks(link: Link, statements: Sequence[Statement]) -> dict[int, Check]:
    """Check all of a link's statements against this hall's ledger, game by game.

    A game that is on none of them counts against the first that should have had it.
    """
    booked = settled_by_game(link)
    games = list(link.booked_games.only("link", "number", "business_date"))
    own = [(each, each.entries_of(link.own_number)) for each in statements]
    accounted_for = {entry.game for _, entries in own for entry in entries}
    checks = {}
    for statement, entries in own:
        stated = {each.game: (each.business_date, each.now_cents) for each in entries}
        through = min(month_of(statement.month)[1], statement.drawn_on - timedelta(days=1))
        for game in games:
            if game.number not in accounted_for and game.business_date <= through:
                stated[game.number] = game.business_date, 0
                accounted_for.add(game.number)
        differences = [
            Difference(game=n, business_date=day, stated_cents=cents, booked_cents=booked[n])
            for n, (day, cents) in stated.items()
            if cents != booked[n]
        ]
        checks[statement.number] = Check(differences=tuple(differences[:MOST_GAMES]))
    return checks


def statements_of(link: Link) -> list[tuple[Statement, LinkStatement]]:
    """Return each statement, oldest first, with what this hall knows of each hall's check."""
    statements = [each.statement for each in link.statements.all()]
    heard = Incoming.objects.filter(link=link, topic__startswith=f"{TOPIC}:").exclude(body="")
    checks = {
        (row.topic, row.hall): Check.model_validate_json(row.body)
        for row in (heard if link.is_host else ())
    }
    own = own_checks(link, statements)
    checks |= {(each.topic, link.own_number): own[each.number] for each in statements}
    return [(each, _described(each, checks)) for each in statements]


def _described(statement: Statement, checks: dict[tuple[str, int], Check]) -> LinkStatement:
    halls = []
    for total in statement.halls:
        check = checks.get((statement.topic, total.hall))
        halls.append(
            StatedHall(
                **dict(total),
                settles_cents=total.settles_cents,
                check="unheard" if check is None else "differs" if check.differences else "agrees",
                differences=list(check.differences) if check else [],
            )
        )
    return LinkStatement(
        number=statement.number,
        title=statement.title,
        month=statement.month,
        drawn_on=statement.drawn_on,
        halls=halls,
        payments=[
            StatedPayment(payer=payer, payee=payee, amount_cents=cents)
            for payer, payee, cents in payments_of(statement)
        ],
        pot_cents=statement.pot_cents,
    )
