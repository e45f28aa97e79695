"""These selectors read one player's own faces, claims and money."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, F, Q

from core.database.reading import consistent_read
from core.words import counted
from devices.shapes import OwnClaim, OwnFace, OwnGame, OwnPlay, OwnPrize, Shop, ShopItem
from floor.stage.side_games import side_games
from games.models import Game
from games.rules.faces import unpack
from games.selectors.play import Progress, progress_by_product
from hall.details.selectors.hall import audit_head, the_hall
from sales.accounts.models import Acknowledgement
from sales.accounts.selectors.dealt import faces_in_play, has_acknowledged
from sales.accounts.selectors.devices import Player
from sales.accounts.selectors.players import account_state, get_account, standing_purchases
from sales.till.models.sales import SoldAs, line_label
from sales.till.rules.terms import lacking
from sales.till.selectors.prices import names_needed
from sales.till.selectors.terms import (
    held_on,
    later_price,
    lines_of_player,
    takes_trade_ins,
    tradable,
    trade_in_price,
)
from sales.till.shapes.sales import Receipt
from sessions.models import BingoSession, Offer
from sessions.selectors.sessions import open_sessions
from sessions.terms import needs_words
from verification.claims.models import Claim
from verification.claims.shapes import UNACKNOWLEDGED
from verification.prizes.models.payments import Payment
from verification.prizes.models.prizes import Prize
from verification.rulings.rules import SPENT

OPEN = BingoSession.Status.OPEN


@consistent_read()
def own_play(player: Player) -> OwnPlay:
    account_id = player.account_id
    sales = standing_purchases(account_id).filter(session__status=OPEN).select_related("session")
    account = get_account(account_id)
    games_held: dict[str, Any] = {
        f"{game.key}_game_ids": game.games_held(account_id) for game in side_games()
    }
    return OwnPlay(
        version=audit_head().number,
        changed=account.changed_entry,
        account=account_state(account),
        limit_wait_hours=the_hall().rules.limit_wait_hours,
        games=own_games(account_id),
        claims=own_claims(account_id),
        prizes=_prizes(account_id),
        receipts=[Receipt.of(sale) for sale in sales.prefetch_related("lines")],
        **games_held,
    )


def own_games(account_id: int) -> list[OwnGame]:
    faces = defaultdict(list)
    open_games = Game.objects.filter(session__status=OPEN)
    theirs = faces_in_play().filter(account=account_id, game__in=open_games)
    for game_id, number, packed in theirs.values_list("game", "number", "packed"):
        faces[game_id].append(OwnFace(number=number, squares=unpack(bytes(packed))))
    pressed = Acknowledgement.objects.filter(account=account_id, game__in=list(faces))
    calls = dict(pressed.values_list("game", "calls"))
    won = Claim.objects.filter(
        dealt__account=account_id,
        status=Claim.Status.VALID,
        part__carry_on__in=list(SPENT),
        closing__isnull=False,
        closing__undone_at=None,
    )
    spent = [
        (claim.part.game_id, number)
        for claim in won.select_related("part")
        for number in claim.face_numbers
    ]
    return [
        OwnGame(
            id=game.id,
            session_id=game.session_id,
            name=game.name,
            colour=game.colour,
            status=game.status,
            faces=faces[game.id],
            acknowledged=calls.get(game.id, []),
            spent=[number for game_id, number in spent if game_id == game.id and number],
        )
        for game in Game.objects.filter(id__in=list(faces)).order_by("session", "position")
    ]


def own_claims(account_id: int) -> list[OwnClaim]:
    claims = Claim.objects.filter(
        dealt__account=account_id,
        part__game__status=Game.Status.PLAYING,
        turn=F("part__game__turn"),
    )
    return [_own_claim(account_id, claim) for claim in claims.select_related("part__game")]


def _own_claim(account_id: int, claim: Claim) -> OwnClaim:
    """Describe a claim. One that waits to be verified says at once if it still needs a Daub."""
    game, reason = claim.part.game, claim.reason
    waiting = claim.status == Claim.Status.UNCHECKED
    if waiting and not has_acknowledged(account_id, game.id, game.record.calls):
        reason = f"{UNACKNOWLEDGED} Press Daub."
    return OwnClaim.model_validate(
        {
            "id": claim.id,
            "game_id": game.id,
            "part_id": claim.part_id,
            "face_number": claim.face_number,
            "status": claim.status,
            "reason": reason,
            "claimed_on": claim.claimed_on,
            "closed": claim.closing_id is not None,
        }
    )


def _prizes(account_id: int) -> list[OwnPrize]:
    theirs = Prize.objects.filter(
        Q(session__status=OPEN) | Q(status=Prize.Status.OWED),
        Q(player__dealt__account=account_id) | Q(account=account_id),
        amount_cents__gt=0,
    )
    return [
        OwnPrize.model_validate(
            {
                "number": prize.number,
                "closing_id": prize.closing_id,
                "at": prize.at,
                "game_id": prize.closing and prize.closing.part.game_id,
                "game": prize.closing.part.game.name if prize.closing else prize.side_game,
                "pattern": prize.closing.part.pattern if prize.closing else "",
                "amount_cents": prize.amount_cents,
                "status": prize.status,
                "to_balance": any(
                    each.method == Payment.Method.BALANCE for each in prize.payments.all()
                ),
                "waits_for_link": bool(prize.closing and prize.closing.waits_for_link),
            }
        )
        for prize in theirs.select_related("closing__part__game").prefetch_related("payments")
    ]


def shops(account_id: int) -> list[Shop]:
    return [_shop(session, account_id) for session in open_sessions()]


def _shop(session: BingoSession, account_id: int) -> Shop:
    progress = progress_by_product(session.id)
    offers = list(session.offers.all())
    lines = lines_of_player(list(standing_purchases(account_id).filter(session=session)))
    held, names = held_on(lines), names_needed(offers)
    on_device = held_on(tradable(lines, electronic=True))
    faces = faces_in_play().filter(account=account_id, game__session=session)
    dealt = dict(faces.order_by().values_list("game").annotate(Count("id")))
    products = {
        offer.code: ShopItem(
            code=offer.code,
            name=offer.name,
            price_cents=offer.price_cents,
            is_package=False,
            about=_about(offer, played),
            held=held[offer.code],
            later_price_cents=later_price(offer),
            lacks=needs_words(short, names) if (short := lacking(offer.needed, held)) else "",
            room=_room(offer, played, dealt, session.rules.most_faces),
        )
        for offer in offers
        if (played := progress.get(offer.code))
        and played.on_sale
        and played.sells_as(electronic=True)
    }
    packages = [
        ShopItem(
            **dict(plan),
            is_package=True,
            about=", ".join(
                f"{n} × {products[code].name}".removeprefix("1 × ")
                for code, n in plan.items.items()
            ),
            room=min(products[code].room // n for code, n in plan.items.items()),
        )
        for plan in session.packages
        if plan.items.keys() <= products.keys()
    ]
    trade_ins = [
        ShopItem(
            code=offer.code,
            name=line_label(offer.name, SoldAs.TRADE_IN),
            price_cents=cents,
            is_package=False,
            is_trade_in=True,
            about="New faces in place of your latest ones, which can then no longer win.",
            room=on_device[offer.code],
        )
        for offer in offers
        if on_device[offer.code]
        and (cents := trade_in_price(offer)) is not None
        and takes_trade_ins(offer, progress.get(offer.code))
    ]
    return Shop(
        session_id=session.id,
        name=session.name,
        most_faces=session.rules.most_faces,
        items=[*packages, *products.values(), *trade_ins],
    )


def _room(offer: Offer, played: Progress, dealt: dict[int, int], most_faces: int) -> int:
    """Return how many more may be bought. Tickets go one at a time: a second wins no more."""
    if played.is_ticket:
        return 1
    to_deal = (game for game in played.games if game.status in (*Game.TO_COME, Game.Status.PRECALL))
    fullest = max((dealt.get(game.id, 0) for game in to_deal), default=0)
    return max(most_faces - fullest, 0) // max(offer.faces_per_page, 1)


def _about(offer: Offer, played: Progress) -> str:
    if played.is_ticket:
        return "A ticket for the pot. It needs no signature."
    on_paper = [game.name for game in played.games if game.played_on == "paper"]
    games = sum(game.name not in (*played.gone, *on_paper) for game in played.games)
    faces = counted(offer.faces_per_page, "face")
    words = f"{faces} in each of {games} games." if games > 1 else f"{faces}."
    for label, names in (("Already started", played.gone), ("On paper only", on_paper)):
        words += f" {label}: {', '.join(names)}." if names else ""
    return words
