"""Random games and pots, of which only those that the editor would save are kept."""

from games.pattern_library import LIBRARY
from games.plans import GamePlan, ProgramPlan
from games.rules.patterns import numbers_in, ways
from hall.house_rules import HouseRules
from planning.rules.hall_setup import HallSetup
from planning.rules.program_checks import check_program
from progressives.rules.plan import PotPlan
from sessions.plans import ProductPlan

PATTERNS = ("One Line", "Four Corners", "Letter X", "Roving L", "Full Card")
WAYS = {name: tuple(ways(LIBRARY[name])) for name in PATTERNS}
LAST_FRIDAY = {"session_type": "evening", "on": "weekday", "week": "last", "weekday": 4}
FREE = (None, None, "odd", "even", "date_parity", "first_ball_parity", "date_digit")
COUNTS = ("never", "each_session", "every_n_sessions", "each_week")
COUNTS += ("each_day_after_cap", "each_session_at_cap")


def _prize(rng):
    least = rng.choice([0, rng.randint(1, 60_00)])
    limits = {"amount_cents": least, "most_cents": rng.choice([None, rng.randint(60_00, 200_00)])}
    calls = sorted(rng.sample(range(2, 70), 3))
    amounts = sorted((rng.randint(60_00, 1_500_00) for _ in calls), reverse=True)
    tiers = [{"within_calls": n, "amount_cents": c} for n, c in zip(calls, amounts, strict=True)]
    ball = rng.choice(["last", "first"])
    return rng.choice(
        [
            {"kind": "fixed", "amount_cents": rng.randint(1, 500_00)},
            {"kind": "share", "share_bp": rng.randint(1, 60_00), **limits},
            {"kind": "tiers", "tiers": tiers, "amount_cents": least},
            {"kind": "super_ball", "times_cents": rng.randint(1, 3_00), "ball": ball, **limits},
        ]
    )


def _pot(rng, code, **settings):
    return PotPlan(
        code=code,
        name=code.title(),
        growth=rng.choice(["share", "share", "step", "step", "none"]),
        product="paper",
        share_bp=rng.randint(1, 35_00),
        step_cents=rng.randint(1, 100_00),
        start_cents=rng.choice([0, rng.randint(1, 200_00)]),
        cap_cents=rng.choice([None, rng.randint(200_00, 500_00), rng.randint(200_00, 500_00)]),
        at_cap=rng.choice(["stop", "stop", "seed"]),
        must_go=rng.choice(["never", "never", "at_cap", "session_at_cap"]),
        must_go_session=rng.randint(2, 5),
        play_offs=rng.choice([[], [], [LAST_FRIDAY]]),
        last_number=rng.random() < 0.3,
        **settings,
    )


def _jackpot(rng, turn):
    return _pot(
        rng,
        "jackpot",
        base_count=rng.randint(4, 55),
        count_moves=COUNTS[turn % len(COUNTS)],
        count_every=rng.randint(2, 4),
        after_win=rng.choice(["pot_only", "pay_both", "carry_on", "seed_next"]),
        capped_consolation=rng.choice([None, _prize(rng)]),
    )


def _game(rng, turn):
    part = {
        "pattern": rng.choice(PATTERNS),
        "prize": _prize(rng),
        "pot": "jackpot",
        "must_go": True,
        "faces": rng.choice([1, 1, 2, 3]),
        "second_bingo_cents": rng.choice([0, rng.randint(1, 50_00)]),
    }
    balls = rng.sample(range(1, 76), 30)
    return GamePlan(
        code="game",
        name="Game",
        papers=[{"product": "paper", "perm": "", "dual": rng.random() < 0.2}],
        parts=[part],
        lucky_pots=["hot"],
        bonuses=[
            {"balls": balls[:15], "times": rng.randint(2, 4)},
            {"balls": balls[15:], "plus_cents": rng.randint(1, 20_00)},
        ],
        free_numbers=FREE[turn % len(FREE)],
        letters=rng.choice(["BINGO", "BINGO", "BO", "BIGO"]),
        wild_ball=rng.choice([None, None, 1, 3]),
        wilds_free=True,
    )


def random_program(rng, turn):
    """A game with a counted pot and a hot ball, and the house rules that it is played under.

    The kinds of count and of free numbers go by `turn`, so that each is sure to be played.
    """
    rules = HouseRules(
        share_step_cents=rng.choice([1, 5, 25]), bonus_needs_sole_winner=rng.random() < 0.3
    )
    while True:
        try:
            hot = _pot(
                rng, "hot", won_by="lucky_number", lucky_call="indicator", needs_ticket=False
            )
            game, pots = _game(rng, turn), {"jackpot": _jackpot(rng, turn), "hot": hot}
        except ValueError:
            continue
        setup = HallSetup(
            products={"paper": ProductPlan(code="paper", name="Paper")},
            dual_perms={},
            pattern_sizes={name: min(map(numbers_in, each)) for name, each in WAYS.items()},
            pattern_ways=WAYS,
            pots=pots,
            retired_pots=frozenset(),
            priced_types={},
            rules=rules,
        )
        found = check_program(ProgramPlan(code="night", name="Night", games=[game]), setup)
        if not any(each.level == "error" for each in found):
            return game, pots, rules
