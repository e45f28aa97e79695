"""These selectors find the sessions that will play for each pot, and their likely sales."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import F, Max, Sum

from core import clock
from floor.stage.side_games import PotOutlook, side_games
from games.models import Game, Pattern, Perm, SessionProgram
from games.plans import GamePlan
from games.rules.calendar import program_on
from games.selectors.programs import program_plans
from hall.details.selectors.hall import the_hall
from progressives.models import Pot, PotPlay
from progressives.rules.money import Stake
from progressives.rules.play_offs import latest_reached
from progressives.selectors.play_offs import order_of_day
from progressives.selectors.side_games import side_play_off
from progressives.selectors.stakes import days_since_cap
from reports.rules.forecast import ComingSession, Prospect, follow
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import SaleLine
from sessions.models import BingoSession, PriceList, Product, ProductKind
from sessions.selectors.schedule import Scheduled, business_date_now, scheduled_between

LOOKS_AHEAD = timedelta(days=365)
LOOKS_BACK = timedelta(days=56)
NOT_HELD_AFTER = timedelta(hours=3)


@dataclass
class Sold:
    """This holds one session's units and cents, by product."""

    units: Counter[str]
    cents: Counter[str]


def _sold_by_session(since: date) -> defaultdict[int, Sold]:
    sold: defaultdict[int, Sold] = defaultdict(lambda: Sold(Counter(), Counter()))
    kept = F("quantity") - F("returned")
    for model, via, units in ((SaleLine, "sale", kept), (FloorLine, "report", F("quantity"))):
        standing = {f"{via}__session__business_date__gte": since, f"{via}__voided_at": None}
        lines = model.objects.filter(**standing).order_by()
        sums = lines.values_list(f"{via}__session", "product").annotate(
            units=Sum(units), cents=Sum(units * F("unit_cents"))
        )
        for session_id, product, count, cents in sums:
            sold[session_id].units[product] += count
            sold[session_id].cents[product] += cents
    return sold


def _mean(counters: list[Counter[str]]) -> Counter[str]:
    whole = sum(counters, Counter())
    return Counter({code: round(total / len(counters)) for code, total in whole.items()})


class Outlook:
    """This loads everything that the forecast reads, once for all of the pots."""

    def __init__(self) -> None:
        self.today, self.rules = business_date_now(), the_hall().rules
        since = self.today - LOOKS_BACK
        recent = BingoSession.objects.filter(business_date__gte=since)
        self.sessions = list(recent.select_related("session_type"))
        self.sold = _sold_by_session(since)
        self.products = {each.code: each for each in Product.objects.all()}
        self.perms = {each.name: each for each in Perm.objects.all()}
        self.patterns = {each.name: each for each in Pattern.objects.all()}
        self.prices = list(PriceList.objects.order_by("-starts_on"))
        self.programs = program_plans()
        copies = SessionProgram.objects.filter(session__status=BingoSession.Status.OPEN)
        self.copies = {each.session_id: each.game_plans for each in copies}
        plays = PotPlay.objects.filter(session__status=BingoSession.Status.OPEN)
        self.plays = {(play.session_id, play.pot_id): play for play in plays}
        self.order_of_day = order_of_day()
        latest = PotPlay.objects.order_by().values_list("pot")
        self.latest_plays = {
            pot: (day, play_off_on)
            for pot, day, play_off_on in latest.annotate(
                Max("session__business_date"), Max("play_off_on")
            )
        }
        self.side_pots = {g.ledger_code: g.pot_outlook(since, self.rules) for g in side_games()}
        left = Game.objects.filter(status__in=Game.UNFINISHED)
        self.games_left = set(left.values_list("session_id", "code"))
        self.coming = self._coming()
        kinds = {each.session_type.id for each in self.coming}
        self.usual = {kind: self._usual(kind) for kind in kinds}
        days = sorted({each.business_date for each in self.coming})
        self.day_numbers = {
            day: day.toordinal() if self.rules.closed_days_count else place
            for place, day in enumerate(days)
        }

    def _usual(self, kind: int) -> Sold:
        """Return a type of session's average sales. One with no history is taken as typical."""
        over = [e for e in self.sessions if e.id in self.sold and not (e.is_open or e.abandoned)]
        alike = [each for each in over if each.session_type_id == kind] or over
        past = [self.sold[each.id] for each in alike]
        return Sold(_mean([each.units for each in past]), _mean([each.cents for each in past]))

    def _coming(self) -> list[BingoSession | Scheduled]:
        opened = {(each.session_type_id, each.business_date) for each in self.sessions}
        scheduled = [
            each
            for each in scheduled_between(self.today, self.today + LOOKS_AHEAD)
            if (each.session_type.id, each.business_date) not in opened
            and each.starts_at + NOT_HELD_AFTER > clock.now()
        ]
        held: list[BingoSession | Scheduled] = [each for each in self.sessions if each.is_open]
        return sorted([*held, *scheduled], key=lambda each: each.starts_at)

    def _games_at(self, held: BingoSession | Scheduled) -> list[GamePlan]:
        if isinstance(held, BingoSession) and held.id in self.copies:
            return self.copies[held.id]
        program = program_on(self.programs, held.session_type.code, held.business_date)
        return list(program.games) if program else []

    def _games_for(self, pot: Pot, held: BingoSession | Scheduled) -> list[GamePlan]:
        kind, plan = held.session_type, pot.plan
        lists = (each for each in self.prices if each.session_type_id == kind.id)
        prices = next((each for each in lists if each.starts_on <= held.business_date), None)
        sells = prices.prices_cents if prices else {}
        if kind.code not in (plan.session_types or [kind.code]):
            return []
        if plan.ticket and plan.ticket not in sells:
            return []
        return [
            game
            for game in self._games_at(held)
            if pot.code in (game.lucky_pots if plan.lucky else [part.pot for part in game.parts])
            and not game.mock
            and any(paper.product in sells for paper in game.papers)
            and (isinstance(held, Scheduled) or (held.id, game.code) in self.games_left)
        ]

    def _lucky(
        self, pot: Pot, coming: ComingSession, games: list[GamePlan], sold: Sold
    ) -> ComingSession:
        regular = (c for c, each in self.products.items() if each.kind == ProductKind.REGULAR_BOOK)
        books, ticket = sum(sold.units[code] for code in regular), pot.plan.ticket
        return replace(
            coming,
            parts=tuple(
                sum(pot.code not in part.skips_pots for part in game.parts) for game in games
            ),
            ticket_share=min(sold.units[ticket] / books, 1.0) if ticket and books else 1.0,
            has_must_go=any(
                part.is_must_go_part_of(pot.code) for game in games for part in game.parts
            ),
        )

    def _counted(
        self, pot: Pot, coming: ComingSession, game: GamePlan, sold: Sold, faces: int | None
    ) -> ComingSession:
        part = next(part for part in game.parts if part.pot == pot.code)
        perms = {self.perms[paper.perm] for paper in game.papers if paper.perm}
        calling = game.calling(self.rules, coming.day.day)
        products = [self.products[e.product] for e in game.papers if e.product in self.products]
        if faces is None:
            faces = sum(sold.units[each.code] * each.faces_per_page for each in products)
        if all(paper.perm for paper in game.papers):
            # A second copy of a face adds nothing to the chance.
            faces = min(faces, sum(perm.face_count for perm in perms))
        return replace(
            coming,
            ways=tuple(self.patterns[part.pattern].ways),
            faces=faces,
            dual=all(perm.dual for perm in perms) if perms else game.papers[0].dual,
            calling=None if calling.is_plain else calling,
            faces_needed=part.faces,
            precall_balls=game.precall_balls,
        )

    def _coming_sessions(self, pot: Pot, faces: int | None) -> Iterator[ComingSession]:
        for held in self.coming:
            if not (games := self._games_for(pot, held)):
                continue
            sold, locked, played = self.usual[held.session_type.id], None, False
            if isinstance(held, BingoSession):
                play, so_far = self.plays.get((held.id, pot.id)), self.sold[held.id]
                played = play is not None and play.status == PotPlay.Status.PLAYED
                if not play or play.status == PotPlay.Status.WON or (played and not pot.plan.lucky):
                    continue
                sold = Sold(sold.units | so_far.units, sold.cents | so_far.cents)
                if play.locked_entry:
                    sold, locked = so_far, Stake(play.prize_cents, play.count, play.must_go)
            day, sales = held.business_date, 0 if played else pot.plan.sales_from(sold.cents)
            coming = ComingSession(
                day,
                self.day_numbers[day],
                held.name,
                sales,
                locked=locked,
                completed=played,
                play_off_on=self._play_off(pot, held),
            )
            if pot.plan.lucky:
                yield self._lucky(pot, coming, games, sold)
            else:
                yield self._counted(pot, coming, games[0], sold, faces)

    def _play_off(self, pot: Pot, held: BingoSession | Scheduled) -> date | None:
        if isinstance(held, BingoSession):
            return self.plays[held.id, pot.id].play_off_on
        if not pot.plan.play_offs:
            return None
        since, owed = self.latest_plays.get(pot.id, (self.today, None))
        reached = latest_reached(
            pot.plan.play_offs,
            since=since,
            day=held.business_date,
            session_type=held.session_type.code,
            order=self.order_of_day,
        )
        return reached or owed

    def _side_game_sessions(
        self, pot: Pot, outlook: PotOutlook, faces: int | None
    ) -> Iterator[ComingSession]:
        """Yield the types of session that have played it lately, or with no history, every one."""
        for held in self.coming:
            if outlook.usual and held.session_type.id not in outlook.usual:
                continue
            games, usual_faces = outlook.usual.get(held.session_type.id, (outlook.most_games, 0))
            day, each = held.business_date, usual_faces if faces is None else faces
            sales = games * each * outlook.price_cents
            coming = ComingSession(day, self.day_numbers[day], held.name, sales)
            off_on = side_play_off(pot, held.session_type.code, day, self.order_of_day)
            yield replace(coming, ways=outlook.ways, faces=each, games=games, play_off_on=off_on)

    def prospects(self, pot: Pot, faces: int | None = None) -> list[Prospect]:
        if side := self.side_pots.get(pot.code):
            # With its share and count from the house rules, it is followed like any other.
            terms = {"growth": "share", "share_bp": side.share_bp, "base_count": side.count}
            plan = pot.plan.model_copy(update={"won_by": "within_count", **terms})
            return list(follow(plan, pot.state, self._side_game_sessions(pot, side, faces), None))
        capped = None
        if pot.capped_on and self.day_numbers:
            day = min(self.day_numbers)
            capped = self.day_numbers[day] - days_since_cap(pot, day, self.rules)
        return list(follow(pot.plan, pot.state, self._coming_sessions(pot, faces), capped))
