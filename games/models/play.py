"""These models record a session's games, their parts and their call logs."""

from collections.abc import Sequence
from typing import Any

from django.db import models

from core.audit.history import History
from core.money import share_of
from core.prepared import update
from games.linking import watch
from games.prizes import PRIZE_KINDS, Moment, PrizePlan, read_prize
from games.prizes.bonuses import Bonus, BonusPlan, bonus_on
from games.prizes.linked import LinkedPrize
from games.prizes.side import KingOrQueen, SidePrizePlan, read_side_prize
from games.rules.faces import LETTERS, Verdict, check_face
from games.rules.record import Calling, Entry, Record


class Game(models.Model):
    """A game is one run of balls in one session."""

    CALLING_FIELDS = ("drawn", "wild_ball", "wilds_free", "free_numbers", "letters", "day")

    class Status(models.TextChoices):
        WAITING = "waiting"
        PRECALL = "precall"
        SUSPENDED = "suspended"
        PLAYING = "playing"
        REOPENED = "reopened"  # By a new ruling, and waiting for the game in play to end.
        FINISHED = "finished"
        SKIPPED = "skipped"
        ABANDONED = "abandoned"

    IN_PLAY = (Status.PRECALL, Status.PLAYING)
    TO_COME = (Status.WAITING, Status.SUSPENDED, Status.REOPENED)
    UNFINISHED = (*TO_COME, *IN_PLAY)
    SELLING = (Status.WAITING, Status.PRECALL, Status.SUSPENDED)

    session = models.ForeignKey("bingo_sessions.BingoSession", models.PROTECT, related_name="games")
    position = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=60)
    name = models.CharField(max_length=60)
    colour = models.CharField(max_length=10, blank=True)
    wild_ball = models.PositiveSmallIntegerField(null=True)
    wilds_free = models.BooleanField(default=False)
    free_numbers = models.CharField(max_length=20, blank=True, default="")
    day = models.PositiveSmallIntegerField(default=1)  # Of the month, for free numbers by the date.
    letters = models.CharField(max_length=5, default=LETTERS)
    precall_balls = models.PositiveSmallIntegerField()
    precall_before = models.CharField(max_length=60, blank=True)
    mock = models.BooleanField()
    played_on = models.CharField(max_length=10)
    dual = models.BooleanField()
    # These hold the codes of the products that it is played on, its lucky pots and their tickets.
    products = models.JSONField()
    lucky_pots = models.JSONField()
    tickets = models.JSONField()
    opens = models.JSONField(default=list)  # The products that go on sale as it starts.
    bonuses = models.JSONField(default=list)
    # These are drawn before it starts, and are no calls. A session's games share their Gold Balls.
    gold_balls = models.JSONField(default=list)
    super_ball = models.PositiveSmallIntegerField(null=True)
    side_prizes = models.JSONField(default=list)
    # The ball that pays the King or Queen in this game. Keeping it here saves each call a query.
    kings_ball = models.PositiveSmallIntegerField(null=True)
    link = models.CharField(max_length=60, blank=True, default="")  # A linked game's link's code.

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    started_at = models.DateTimeField(null=True)  # For a pre-called game, when it resumes.
    ended_at = models.DateTimeField(null=True)

    # `drawn` is the call log, replayed. `turn` counts the balls entered, whatever is corrected.
    drawn = models.JSONField(default=list)
    turn = models.PositiveSmallIntegerField(default=0)
    last_ball_at = models.DateTimeField(null=True)
    showing = models.PositiveSmallIntegerField(null=True)
    auto_call_seconds = models.PositiveSmallIntegerField(null=True)

    # These record how far the closing procedure has got.
    asks = models.PositiveSmallIntegerField(default=0)
    asked_on_call = models.PositiveSmallIntegerField(default=0)
    ask_due = models.BooleanField(default=False)
    ball_due = models.BooleanField(default=False)
    sealed = models.BooleanField(default=False)  # Closed to new claims, which are being verified.
    wait_until = models.DateTimeField(null=True)
    won_in_precall = models.BooleanField(default=False)
    tray_balls = models.PositiveSmallIntegerField(null=True)  # While the record differs from it.

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["session", "code"], name="one_game_a_code")]

    def save(self, **options: Any) -> None:
        super().save(**options)
        watch(self)

    def save_only(self, fields: tuple[str, ...]) -> None:
        """Save these fields, by SQL that is compiled once."""
        update(self, fields)
        watch(self)

    @property
    def calling(self) -> Calling:
        return Calling(self.wild_ball, self.wilds_free, self.free_numbers, self.letters, self.day)

    @property
    def record(self) -> Record:
        return self.calling.record(self.drawn)

    @property
    def to_come(self) -> list[int]:
        return self.calling.to_come(self.record.calls)

    @property
    def bonus_plans(self) -> list[BonusPlan]:
        return [BonusPlan.model_validate(each) for each in self.bonuses]

    @property
    def side_prize_plans(self) -> list[SidePrizePlan]:
        return [read_side_prize(each) for each in self.side_prizes]

    @property
    def king_or_queen(self) -> KingOrQueen | None:
        return next((each for each in self.side_prize_plans if isinstance(each, KingOrQueen)), None)

    @property
    def kings_ball_called(self) -> bool:
        return self.kings_ball is not None and self.kings_ball in self.record.calls

    @property
    def extras(self) -> list[str]:
        """Give its bonus balls and side prizes in a few words each."""
        return [
            *(each.brief(self.gold_balls) for each in self.bonus_plans),
            *(each.brief(self.kings_ball, self.record.calls) for each in self.side_prize_plans),
        ]

    def bonus_for(self, completed_on: int | None, calls: Sequence[int]) -> Bonus:
        """Return what a face has earned by completing on that one of these calls."""
        ball = calls[completed_on - 1] if completed_on and completed_on <= len(calls) else None
        return bonus_on(ball, self.bonus_plans, self.gold_balls)

    def moment(self, calls: Sequence[int]) -> Moment:
        first, last = (calls[0], calls[-1]) if calls else (None, None)
        return Moment(len(calls), first, last, self.super_ball)


class GamePaper(models.Model):
    """This says which perm a product's paper carries in a game, if it has one."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="papers")
    product = models.CharField(max_length=60)
    product_name = models.CharField(max_length=60)
    perm = models.ForeignKey("games.Perm", models.PROTECT, null=True, related_name="game_papers")

    class Meta:
        ordering = ["id"]


class Part(models.Model):
    """A part is one pattern of a game, with its prize."""

    class CarryOn(models.TextChoices):
        NONE = ""
        CONSOLATION = "consolation"
        SECOND = "second"
        POT = "pot"

    game = models.ForeignKey(Game, models.PROTECT, related_name="parts")
    position = models.PositiveSmallIntegerField()
    pattern = models.CharField(max_length=60)
    ways = models.JSONField()
    frozen_prize = models.JSONField()
    pot = models.CharField(max_length=60, blank=True)
    must_go = models.BooleanField()
    skips_pots = models.JSONField(default=list)  # Lucky-number pots that it cannot win.
    spares_pots = models.JSONField(default=list)  # And those that `must_go` does not bind.
    faces = models.PositiveSmallIntegerField(default=1)  # One player needs the pattern on so many.
    second_bingo_cents = models.PositiveBigIntegerField(default=0)
    # With a share of sales, `second_bingo_cents` is this least until the game starts.
    second_bingo_bp = models.PositiveIntegerField(default=0)
    second_bingo_least_cents = models.PositiveBigIntegerField(default=0)

    # These are fixed as its game starts. Only sales that are reported late raise them.
    sales_cents = models.PositiveBigIntegerField(default=0)
    prize_cents = models.PositiveBigIntegerField(null=True)
    # Where the balls decide the prize, `prize_cents` is the most, and this is what it came to.
    won_cents = models.PositiveBigIntegerField(null=True)

    carry_on = models.CharField(max_length=12, choices=CarryOn, blank=True)
    won_at = models.DateTimeField(null=True)  # Its first close, which a carry-on may follow.
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["position"]

    def save(self, **options: Any) -> None:
        super().save(**options)
        if self.frozen_prize.get("kind") == LinkedPrize.key:
            watch(self.game)

    @property
    def prize_plan(self) -> PrizePlan:
        return read_prize(self.frozen_prize)

    @property
    def follows_sales(self) -> bool:
        return self.prize_plan.follows_sales or bool(self.second_bingo_bp)

    def price_second_bingo(self) -> None:
        """Work out a second bingo's share of `sales_cents`. This does not save the part."""
        if self.second_bingo_bp:
            share = share_of(self.sales_cents, self.second_bingo_bp)
            self.second_bingo_cents = max(share, self.second_bingo_least_cents)

    def is_must_go_part_of(self, pot: str) -> bool:
        return self.must_go and pot not in (*self.skips_pots, *self.spares_pots)

    @property
    def plays_for_own_prize(self) -> bool:
        return self.carry_on in (self.CarryOn.NONE, self.CarryOn.CONSOLATION)

    @property
    def locked_plan(self) -> PrizePlan:
        """Return its prize, lowered if a house rule has held it down to its jackpot."""
        plan = self.prize_plan
        return plan if self.prize_cents is None else plan.at_most(self.prize_cents)

    @property
    def stops(self) -> list[int]:
        """List the calls that end its tiers. Every ball asks, so most prizes are not even read."""
        kind = PRIZE_KINDS[self.frozen_prize.get("kind", PrizePlan.key)]
        return self.locked_plan.stops if kind.follows_balls else []

    def prize_at(self, game: Game, calls: Sequence[int]) -> int:
        """Return what its own prize comes to for a bingo that is claimed after these calls.

        The close and every later judgement of it both ask this.
        """
        plan = self.locked_plan
        return plan.paid_at(game.moment(calls)) if plan.follows_balls else self.prize_cents or 0

    def check_face(self, squares: Sequence[Sequence[int]], calls: Sequence[int]) -> Verdict:
        """Judge one face on these calls, and on the numbers that its game gives free."""
        free = self.game.calling.free_by_call(calls)
        return check_face(tuple(map(tuple, squares)), self.ways, calls, free)


class CallEntry(History):
    """This is one line of the official call log, which holds every ball and every correction."""

    class Action(models.TextChoices):
        CALL = "call"
        REPLACE = "replace"
        INSERT = "insert"
        REMOVE = "remove"

    game = models.ForeignKey(Game, models.PROTECT, related_name="log")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    ball = models.PositiveSmallIntegerField()
    other = models.PositiveSmallIntegerField(null=True)
    after_close = models.BooleanField(default=False)  # See `Entry`.
    by_software = models.BooleanField(default=False)
    late = models.BooleanField(default=False)  # Entered afterwards, from a printed sheet.

    class Meta:
        ordering = ["id"]

    @property
    def entry(self) -> Entry:
        return Entry(self.action, self.ball, self.other, self.after_close)
