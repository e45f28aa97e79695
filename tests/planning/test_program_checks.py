from copy import deepcopy
from dataclasses import replace

import pytest

from demo.samples import catalogue, programs
from games.pattern_library import LIBRARY
from games.plans import GamePlan, ProgramPlan
from games.rules.patterns import numbers_in, ways
from hall.house_rules import HouseRules
from planning.rules.board import BreakEven, board_of, break_even
from planning.rules.hall_setup import HallSetup, PricedType
from planning.rules.program_checks import check_program
from progressives.rules.standard import POTS
from tests.planning.programs import game_in

PRICES = {each.session_type: each.prices_cents for each in catalogue.PRICE_LISTS}
REGULAR = programs.PROGRAMS[0].model_dump(mode="json") | {"session_types": ["evening"]}
REGULAR["games"] = [g for g in REGULAR["games"] if g["papers"][0]["product"] in PRICES["evening"]]
NAMED = {part["pattern"] for game in REGULAR["games"] for part in game["parts"]}
SETUP = HallSetup(
    products={each.code: each for each in catalogue.PRODUCTS},
    dual_perms={programs.SINGLE_PERM: False, programs.DUAL_PERM: True},
    pattern_sizes={name: min(map(numbers_in, ways(LIBRARY[name]))) for name in NAMED},
    pots={pot.code: pot for pot in POTS},
    retired_pots=frozenset(),
    priced_types={code: PricedType(code, code.title(), prices) for code, prices in PRICES.items()},
    rules=HouseRules(),
)


def findings(name="Page 1", setup=SETUP, /, **changes):
    program = deepcopy(REGULAR)
    game_in(program, name).update(changes)
    found = check_program(ProgramPlan.model_validate(program), setup)
    return [(each.level, each.code) for each in found]


def part(pattern="One Line", prize=None, **marks):
    return {"pattern": pattern, "prize": prize or {"amount_cents": 50_00}, **marks}


def paper(product, perm=programs.SINGLE_PERM):
    return {"product": product, "perm": perm}


def test_the_samples_evening_has_nothing_wrong():
    assert findings() == []


@pytest.mark.parametrize(
    ("code", "name", "changes"),
    [
        ("must_go_missing", "Page 5", {"parts": [part()]}),
        ("wilds_in_counted_game", "Page 3", {"wild_ball": 3}),
        ("wilds_in_precall", "Page 1", {"precall_balls": 10}),
        ("pot_on_two_parts", "Lightning", {"parts": [part("Letter X", pot="letter-x")]}),
        (
            "pot_on_two_parts",
            "Page 3",
            {"parts": [part(pot="letter-x"), part("Letter X", pot="letter-x")]},
        ),
        ("wrong_kind_of_pot", "Page 2", {"parts": [part(pot="loonie")]}),
        ("pot_in_mock_game", "Page 2", {"mock": True, "parts": [{"pattern": "One Line"}]}),
        (
            "mixed_paper",
            "Lightning",
            {"papers": [paper("lightning"), paper("double-action", programs.DUAL_PERM)]},
        ),
        (
            "ticket_as_paper",
            "Lightning",
            {"papers": [paper("lightning"), paper("loonie-pot-ticket")]},
        ),
        ("impossible_count", "Page 3", {"parts": [part("Full Card", pot="letter-x")]}),
        ("impossible_count", "Bonanza", {"precall_balls": 51}),
        ("precall_too_late", "Bonanza", {"precall_before": "page-6"}),
        ("name_repeated", "Page 2", {"name": "page 1"}),
        ("unknown_name", "Page 2", {"parts": [part("Teapot")]}),
        ("prize_unfinished", "Page 2", {"parts": [part(prize={"kind": "share"})]}),
        ("prize_unfinished", "Page 2", {"parts": [part(prize={"kind": "attendance"})]}),
        ("prize_unfinished", "Page 2", {"parts": [part(prize={"kind": "merchandise"})]}),
    ],
)
def test_errors(code, name, changes):
    assert findings(name, **changes) == [("error", code)]


@pytest.mark.parametrize(
    ("codes", "name", "changes"),
    [
        (["later_part_easier"], "Page 2", {"parts": [part("Full Card"), part("One Line")]}),
        (["game_not_sold", "product_without_game"], "Lightning", {"papers": [paper("warm-ups")]}),
        (["won_in_precall"], "Page 2", {"precall_balls": 48}),
        (["no_prize"], "Page 2", {"parts": [{"pattern": "One Line"}]}),
        (["colour_repeated"], "Page 2", {"colour": "blue"}),
        (["must_go_repeated"], "Page 2", {"parts": [part(must_go=True)]}),
        (["idle_must_go"], "Lightning", {"parts": [part(must_go=True)]}),
        (["prize_in_mock_game"], "Lightning", {"mock": True}),
        (["pot_not_played"], "Lightning", {"parts": [part(pot="budget-super-jackpot")]}),
    ],
)
def test_warnings(codes, name, changes):
    assert findings(name, **changes) == [("warning", code) for code in codes]


def test_a_ticket_that_enters_no_pot_is_pointed_out():
    retired = replace(SETUP, retired_pots=frozenset({"loonie"}))
    assert ("warning", "ticket_without_pot") in findings("Page 1", retired)


def test_house_rules_change_what_is_a_mistake():
    loose = replace(SETUP, rules=HouseRules(wilds=False, parts_in_any_order=True))
    parts = [part("Full Card"), part("One Line")]
    assert findings("Page 2", loose, parts=parts) == [("warning", "wilds_off")]


def game(product, prize):
    return GamePlan(code="g", name="G", papers=[paper(product)], parts=[part(prize=prize)])


def test_break_even_counts_shares_of_sales():
    games = [
        game("book", {"amount_cents": 900_00}),
        game("sheet", {"kind": "share", "share_bp": 50_00}),
    ]
    assert break_even(games, [], {"book": 8_00, "sheet": 1_00}) == BreakEven(9_00, 106, 953_00)
    assert break_even(games, [], {"book": 0}) == BreakEven(0, None, None)


def test_break_even_waits_for_a_step_that_would_make_a_loss():
    steps = [{"from_players": 20, "amount_cents": 300_00}]
    games = [game("book", {"kind": "attendance", "amount_cents": 100_00, "steps": steps})]
    assert break_even(games, [], {"book": 10_00}) == BreakEven(10_00, 30, 300_00)


def test_the_evenings_board_is_the_sum_of_its_prizes_and_what_letter_x_grows_by():
    board = board_of(ProgramPlan.model_validate(REGULAR), SETUP.priced_types["evening"], SETUP)
    prizes = [3 * 40, 60, 125, 100, 150, 125, 50, 75, 125, 400, 150, 1_000]
    assert board.guaranteed_cents == (sum(prizes) + 50) * 100
    assert (board.book_only.spend_cents, board.book_only.players) == (8_00, 317)
