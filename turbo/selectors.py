"""These selectors read Turbo as the room, one player and the staff see it."""

from datetime import date
from typing import Any, cast

from django.db.models import Count, Prefetch, Q, QuerySet, Sum

from core.prepared import prepared
from floor.stage.side_games import PotOutlook
from hall.house_rules import HouseRules
from ledger import accounts
from ledger.selectors import balance
from progressives.models import Pot
from progressives.rules.money import Stake
from progressives.selectors.side_games import side_stake
from sessions.models import BingoSession
from turbo import rules
from turbo.models import TurboCard, TurboClaim, TurboGame, TurboSession
from turbo.shapes import LiveTurbo, OwnTurbo, OwnTurboCard, OwnTurboGame, TurboOutcome
from verification.prizes.models.payments import Payment
from verification.prizes.models.prizes import Prize

Status = TurboGame.Status


@prepared
def _switched_on() -> QuerySet[TurboSession]:
    return TurboSession.objects.filter(on=True).order_by("pk")[:1]


def switched_on() -> TurboSession | None:
    return next(iter(_switched_on()), None)


def with_sales(games: QuerySet[TurboGame]) -> "QuerySet[TurboGame, Any]":
    """Add `card_count`, `players` and `sales_cents`, all before refunds, and `returned_cents`."""
    return games.annotate(
        card_count=Count("cards"),
        players=Count("cards__account", distinct=True),
        sales_cents=Sum("cards__price_cents", default=0),
        returned_cents=Sum(
            "cards__price_cents", filter=Q(cards__returned__isnull=False), default=0
        ),
    ).order_by("id")


def game_in_hand(session: BingoSession) -> TurboGame | None:
    """Return the Turbo game in play, or else the next."""
    return session.turbo_games.filter(status__in=TurboGame.UNFINISHED).first()


def sales_of(game: TurboGame | None) -> dict[str, int]:
    return TurboCard.objects.filter(game=game, returned=None).aggregate(
        cards=Count("id"),
        players=Count("account", distinct=True),
        cents=Sum("price_cents", default=0),
    )


@prepared
def _pot() -> QuerySet[Pot]:
    return Pot.objects.filter(code=rules.CODE)


def _stake(session: BingoSession, share_cents: int) -> Stake:
    """Return what the pot would pay with this share in it, and whether it must go."""
    pot = next(iter(_pot()), None)
    return side_stake(pot, session, share_cents) if pot else Stake(share_cents, 0, must_go=False)


def pot_outlook(since: date, house: HouseRules) -> PotOutlook:
    won = TurboGame.objects.filter(status=Status.WON, session__business_date__gte=since).order_by()
    by_type = won.values_list("session__session_type").annotate(
        Count("session", distinct=True),
        Count("id", distinct=True),
        held=Count("cards", filter=Q(cards__returned=None)),
    )
    return PotOutlook(
        ways=tuple(rules.LINES),
        count=house.turbo_pot_count,
        share_bp=house.turbo_pot_bp,
        price_cents=house.turbo_price_cents,
        most_games=rules.GAMES,
        usual={
            kind: (round(games / sessions), round(cards / games))
            for kind, sessions, games, cards in by_type
        },
    )


def live_turbo() -> LiveTurbo | None:
    turbo = switched_on()
    if turbo is None:
        return None
    session, house = turbo.session, turbo.session.rules
    game = game_in_hand(session)
    sales = sales_of(game)
    prize, added = rules.stakes(sales["cents"], house)
    pot = _stake(session, added)
    return LiveTurbo.model_validate(
        {
            "game_id": game and game.id,
            "number": game.number if game else rules.GAMES,
            "status": str(game.status) if game else "over",
            "due_at": turbo.due_at,
            "waiting": turbo.waiting,
            "calls": game.calls if game else [],
            "cards": sales["cards"],
            "players": sales["players"],
            "price_cents": house.turbo_price_cents,
            "prize_cents": prize,
            "pot_cents": pot.prize_cents if pot.prize_cents or house.turbo_pot_bp else None,
            "pot_count": house.turbo_pot_count,
            "pot_must_go": pot.must_go,
            "last": None if game and game.started_at else _last_outcome(session),
        }
    )


def _last_outcome(session: BingoSession) -> TurboOutcome | None:
    game = session.turbo_games.filter(status__in=(Status.WON, Status.UNCLAIMED)).last()
    if game is None:
        return None
    return TurboOutcome(
        game_id=game.id,
        at=game.ended_at,
        number=game.number,
        winners=game.claims.exclude(card=None).values("account").distinct().count(),
        prize_cents=game.prize_cents,
        pot_cents=game.pot_paid_cents,
    )


def cards_of(account_id: int) -> QuerySet[TurboCard]:
    return TurboCard.objects.filter(account=account_id, returned=None)


def own_turbo(account_id: int) -> OwnTurbo:
    games = TurboGame.objects.filter(session__turbo__on=True).exclude(status=Status.CANCELLED)
    games = games.prefetch_related(
        Prefetch("cards", cards_of(account_id).select_related("shutters")),
        Prefetch("claims", TurboClaim.objects.filter(account=account_id)),
        Prefetch("prizes", Prize.objects.filter(account=account_id)),
    )
    return OwnTurbo(
        account_id=account_id,
        balance_cents=balance(accounts.player(account_id)),
        games=[_own_game(game) for game in games],
    )


def _own_game(game: TurboGame) -> OwnTurboGame:
    lines = {claim.card_id: claim.line for claim in game.claims.all()}
    prizes = game.prizes.all()
    return OwnTurboGame(
        id=game.id,
        number=game.number,
        status=cast(Any, game.status),
        cards=[
            OwnTurboCard(
                id=card.id,
                squares=[held[0] if held else 0 for held in card.squares],
                shutters=card.shutters.mask if hasattr(card, "shutters") else 0,
                line=lines.get(card.id, 0),
            )
            for card in game.cards.all()
        ],
        won_cents=sum(prize.amount_cents for prize in prizes),
        to_balance=any(
            prize.payments.filter(method=Payment.Method.BALANCE).exists() for prize in prizes
        ),
        held_prize_number=next(
            (prize.number for prize in prizes if prize.status == Prize.Status.OWED), None
        ),
    )


def games_held(account_id: int) -> list[int]:
    cards = cards_of(account_id).filter(game__status__in=TurboGame.UNFINISHED)
    return sorted(set(cards.values_list("game", flat=True)))
