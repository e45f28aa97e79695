import pytest
from playwright.sync_api import expect

from games.models import Program
from progressives.rules.standard import POTS
from progressives.rules.summary import summarize
from tests.support.hall import refused

SIXTH = {
    "name": "Designated Call",
    "won_by": "on_count",
    "base_count": 30,
    "early_cents": 250_00,
    "after_win": "pot_only",
    "growth": "step",
    "start_cents": 500_00,
    "step_cents": 25_00,
    "places": {"parts": [{"part": "regular/lightning/1", "consolation_cents": 150_00}]},
}


def programs():
    return list(Program.objects.order_by("id").values_list("games", "uses__session_type"))


def lightning_won_on(hall, call):
    hall.open()
    hall.start("Lightning")
    hall.complete(1, call)
    hall.claim(1)
    [winnings] = hall.close_part()["winnings"]
    return winnings["amount_cents"], hall.manager.get("pots/designated-call/")["balance_cents"]


@pytest.mark.parametrize(
    ("call", "prize", "left"), [(29, 250_00, 525_00), (30, 500_00, 500_00), (31, 150_00, 525_00)]
)
def test_a_sixth_pot_pays_before_on_and_after_its_designated_call(hall, call, prize, left):
    hall.manager.post("pots/", **SIXTH)
    assert lightning_won_on(hall, call) == (prize, left)


def test_a_pot_names_at_most_forty_session_types(hall):
    def summary(types):
        return hall.manager.post("pot-summaries/", **SIXTH, session_types=["evening"] * types)

    assert summary(40)["sentences"][0] == "Only the Evening session plays for it."
    with refused("bad_input") as refusal:
        summary(41)
    assert list(refusal.fields) == ["session_types"]


def test_a_manager_defines_the_sixth_pot_on_a_page(server, hall, new_page):
    page = new_page("manager", "/pots/")
    with page.expect_navigation():
        page.get_by_role("link", name="Define a pot").click()
    with page.expect_navigation():
        page.get_by_role("link", name="Letter X").click()
    expect(page.locator("#summary")).to_contain_text("It stops growing at $1,000.")
    page.get_by_label("Name", exact=True).fill("Designated Call")
    for choice in ("Exactly on a count", "Is not paid", "It stays"):
        page.get_by_label(choice).check()
    page.get_by_role("button", name="Put it on a part").click()
    page.locator(".pot-part select").select_option("regular/lightning/1")
    for label, typed in {
        "The count": "30",
        "Prize for a bingo before it": "250",
        "Starts at": "500",
        "Added each session": "25",
        "Its own prize": "150",
    }.items():
        page.get_by_label(label, exact=True).fill(typed)
    expect(page.locator("#summary")).to_contain_text("A bingo before that call wins $250")
    page.get_by_role("button", name="Save the pot").click()
    card = page.get_by_role("region", name="Designated Call")
    expect(card).to_contain_text("on call 30 today")
    expect(card).to_contain_text("Lightning")
    pot = hall.manager.get("pots/designated-call/")
    assert (pot["settings"] | {"places": SIXTH["places"]}).items() >= SIXTH.items()
    assert pot["places"]["parts"] == [SIXTH["places"]["parts"][0] | {"consolation_bp": None}]


def test_saving_a_pots_page_untouched_changes_nothing(server, hall, new_page):
    before = hall.manager.get("pots/"), programs()
    page = new_page("manager")
    for code in ("loonie", "players-progressive", "super-jackpot"):
        page.goto(f"/pots/{code}/edit/")
        expect(page.locator("#capped-prize [value=fixed]")).to_have_count(1)
        expect(page.locator("#capped-prize [value=linked]")).to_have_count(0)
        page.get_by_role("button", name="Save the pot").click()
        page.wait_for_url("**/pots/")
    assert (hall.manager.get("pots/"), programs()) == before


def test_a_pot_that_cannot_be_placed_is_not_made(hall):
    lucky = {"name": "Toonie", "won_by": "lucky_number", "start_cents": 200_00}
    must_go = lucky | {"cap_cents": 200_00, "at_cap": "must_go"}
    before = hall.manager.get("pots/"), programs()
    for definition, complaint in (
        (SIXTH | {"places": {"parts": [{"part": "regular/page-3/1"}]}}, "already has a pot"),
        (SIXTH | {"places": {"parts": [{"part": "regular/page-3/2"}]}}, "not in the programs"),
        (SIXTH | {"places": {"games": ["regular/page-3"]}}, "goes on whole games"),
        (SIXTH | {"places": {"parts": [{"part": "regular/page-1/2"}]}}, "Wild numbers"),
        (SIXTH | {"name": "LOONIE"}, "Another pot has that name"),
        (SIXTH | {"step_cents": 0}, "how much the pot grows"),
        (lucky | {"start_cents": 0}, "needs an amount"),
        (must_go | {"places": {"games": ["regular/page-3"]}}, "has no MUST GO part"),
    ):
        with refused() as refusal:
            hall.manager.post("pots/", **definition)
        assert complaint in refusal.message
    assert (hall.manager.get("pots/"), programs()) == before


def test_a_second_lucky_pot_comes_and_goes_without_disturbing_the_first(hall):
    lucky = {"name": "Toonie", "won_by": "lucky_number", "start_cents": 200_00}
    before = programs()
    hall.manager.post("pots/", **lucky, places={"games": ["regular/page-5"]})
    hall.open()
    assert hall.listed("Page 5")["lucky_pots"] == ["loonie", "toonie"]
    hall.manager.put("pots/toonie/", **lucky, places={})
    assert programs() == before


def test_new_settings_move_no_money_once_a_pot_has_been_played_for(hall):
    hall.manager.post("pots/", **SIXTH)
    richer = SIXTH | {"start_cents": 600_00}
    assert hall.manager.put("pots/designated-call/", **richer)["balance_cents"] == 600_00
    assert lightning_won_on(hall, 29) == (250_00, 625_00)
    pot = hall.manager.put("pots/designated-call/", **SIXTH | {"base_count": 40})
    assert (pot["balance_cents"], pot["count"]) == (625_00, 40)


def test_a_retired_pot_keeps_its_money_and_is_not_played_for(hall):
    def played(name):
        hall.open(name)
        return "letter-x" in [pot["code"] for pot in hall.caller.get(hall.at("pots/"))]

    assert hall.manager.post("pots/letter-x/retire/")["balance_cents"] == 50_00
    assert not played("Matinee")
    hall.manager.post("pots/letter-x/retire/", retired=False)
    assert played("Evening")


def test_a_pots_rules_are_said_in_plain_english():
    loonie, letter_x, *_ = POTS
    sessions = {"matinee": "Matinee", "budget": "Budget", "evening": "Evening"}
    letter_x = letter_x.model_copy(update={"session_types": ("matinee", "evening")})
    assert summarize(letter_x, sessions=sessions) == [
        "The Matinee and Evening sessions share this pot.",
        "It starts at $50, and grows by $50 after each session that it is not won.",
        "It is won by a bingo claimed within 8 calls, to begin with.",
        "Once it has been played for at its cap, the count rises by 1 each calendar day, "
        "to at most 75.",
        "It stops growing at $1,000.",
        "The part's own prize is paid as well, whether or not the pot is won.",
        "After a win the next pot starts at $50, and the count returns to 8.",
    ]
    said = " ".join(summarize(loonie, products={"loonie-pot-ticket": "Loonie Pot Ticket"}))
    for fact in ("65% of Loonie Pot Ticket sales", "at least $100", "At $5,000 or more it must go"):
        assert fact in said
