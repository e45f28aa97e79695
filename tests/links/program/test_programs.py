import json

import pytest

from games.models import Game, Pattern
from links.halls import HOST
from links.joining.messages import TOPIC
from links.joining.models import Link
from links.joining.services.describing import description_of
from planning.selectors.setup_warnings import setup_warnings
from planning.services.setup_file import export_setup, import_setup
from reports.guide.chapters import the_guide
from tests.links.program.programs import NAME, PRODUCT, add_linked_game, linked_game, new_paper
from tests.links.support import TERMS, hear, join_a_link
from tests.planning.programs import change_game, evening_prices, game_in, save_prices
from tests.support.amendments import amend, amend_game, games_of, refund
from tests.support.hall import refused
from tests.support.players import new_player

CORNERS = 1 | 1 << 4 | 1 << 20 | 1 << 24


@pytest.fixture
def link(hall):
    link = join_a_link()
    add_linked_game(hall, link)
    return link


def host_changes(link, ways=None, **terms):
    said = description_of(Link.objects.get(id=link.pk))
    changes = {"terms": TERMS.model_copy(update=terms), "ways": ways or said.ways}
    hear(link, HOST, TOPIC, said.model_copy(update=changes))


def the_part():
    return Game.objects.get(name=NAME).parts.get()


def review(hall, program):
    draft = {key: value for key, value in program.items() if key != "version"}
    return hall.manager.post("program-reviews/", **draft)


def test_the_hosts_terms_reach_the_guide_the_till_and_the_game_with_no_edit(hall, link):
    host_changes(link, ways=(CORNERS,), price_cents=3_00, faces=6, in_hall_bp=40_00)
    guide = repr(the_guide())
    assert " · '" not in guide
    assert "A sheet is 6 ON, and costs $3 in every hall" in guide
    assert "the main prize is $85, and the pot grows by $55" in guide
    assert "The first bingo here wins $160, or $245" in guide
    assert [each for each in setup_warnings() if NAME in each.message] == []
    hall.open()
    part = the_part()
    assert (part.pattern, part.ways) == (f"{TERMS.pattern} (Big Link)", [CORNERS])
    assert Pattern.objects.get(name=TERMS.pattern).ways != (CORNERS,)
    assert (part.prize_plan.share_bp, hall.price(NAME)) == (40_00, 3_00)
    host_changes(link, pattern="Nobody Has This", ways=(CORNERS | 2,), price_cents=4_00)
    part = the_part()
    assert (part.pattern, part.ways) == ("Nobody Has This", [CORNERS | 2])
    assert (part.prize_plan.share_bp, hall.sell(NAME, 2)["total_cents"]) == (41_00, 8_00)
    sheets = hall.caller.client.get(
        f"/put-right/{hall.session['id']}/ball-sheets/"
    ).content.decode()
    assert "41% of Big Link sales in this hall = $___" in sheets
    assert "had not passed call 50: also 5.5% = $___" in sheets


def test_break_even_counts_what_is_owed_to_the_link(hall, link):
    program = hall.manager.get("programs/regular/")
    book = game_in(program, "Share The Wealth") | {"name": "Fixed", "code": None}
    book["parts"] = [{"pattern": "One Line", "prize": {"amount_cents": 100_00}}]
    book["papers"] = [book["papers"][0] | {"product": "new-1"}]
    free = new_paper(link, "Free", price_cents=0)
    program |= {"games": [game_in(program, NAME), book], "new_products": [free]}
    # Each $2 sheet leaves the hall 45%, or 90¢, toward the $100.
    assert review(hall, program)["boards"][0]["one_of_each"]["players"] == 112


def test_a_linked_game_changes_no_figure_of_the_forecast(hall):
    def pots():
        return hall.manager.get("reports/forecast/", pot="super-jackpot", faces=600)["tables"][0]

    before = pots()
    add_linked_game(hall, join_a_link())
    after = pots()
    assert after["rows"] == before["rows"] and after["rows"][0]["likely_prize_cents"]
    assert after["note"] == f"{before['note']} A link's pot is not forecast."


def test_what_would_differ_between_halls_is_refused(hall, link):
    def errors(product=None, **changes):
        program = hall.manager.get("programs/regular/")
        game = game_in(program, NAME)
        game["parts"][0] |= changes.pop("part", {})
        if product:
            game["papers"][0]["product"] = "new-1"
            program["new_products"] = [new_paper(link, "Other", **product)]
        game |= changes
        found = review(hall, program)["findings"]
        return " ".join(each["message"] for each in found if each["level"] == "error")

    game = game_in(hall.manager.get("programs/regular/"), NAME)
    [paper], [part] = game["papers"], game["parts"]
    assert errors() == ""
    for changes, words in (
        ({"parts": [{"pattern": "One Line"}, part]}, "more than one part"),
        ({"wild_ball": 3, "precall_balls": 5}, "wild numbers and a pre-call"),
        ({"letters": "BO", "lucky_pots": ["loonie"]}, "letters left out and a pot"),
        ({"bonuses": [{"balls": [7], "times": 2}]}, "bonus balls"),
        ({"part": {"faces": 2, "second_bingo_cents": 5}}, "several faces and a second bingo"),
        ({"part": {"special_event_cents": 5}}, "a guarantee"),
        ({"papers": [paper | {"perm": None}]}, "choose a perm"),
        ({"papers": [paper | {"product": "share-the-wealth"}]}, "needs paper of its own"),
        ({"product": {"later_price_cents": 100}}, "cannot cost less after the first"),
        ({"product": {"pay_level_bp": 200_00}}, "cannot have a pay level"),
        ({"part": {"prize": {"kind": "linked", "link": "gone"}}}, "not in its link"),
    ):
        assert words in errors(**changes)
    prices = evening_prices(hall)
    package = {"name": "Deal", "items": {PRODUCT: 3}, "price_cents": 5_00}
    for changes, words in (
        ({"prices_cents": prices["prices_cents"] | {PRODUCT: 1_00}}, "Only its host can change"),
        ({"packages": [package]}, "cannot be in a package"),
    ):
        with pytest.raises(AssertionError, match=words):
            save_prices(hall, prices | changes)
    with pytest.raises(AssertionError, match="needs paper of its own"):
        change_game(hall, "Share The Wealth", papers=[paper])


def test_an_amendment_can_add_and_rename_a_linked_game_but_not_break_one(hall, link):
    hall.open()
    for change in (
        lambda: amend(hall, prices_cents={PRODUCT: 1_00}),
        lambda: amend_game(hall, NAME, lambda game: game["parts"][0]["prize"].update(share_bp=1)),
        lambda: amend_game(hall, NAME, lambda game: game["parts"][0].update(prize={})),
        lambda: amend_game(hall, NAME, lambda game: game.update(wild_ball=2)),
        lambda: amend_game(hall, "Lightning", lambda g: g.update(parts=games_of(hall)[0]["parts"])),
    ):
        with refused("program_mistake"):
            change()
    with refused("not_free"):
        hall.manager.post(hall.at("free-cards/"), items={PRODUCT: 1}, reason="A birthday.")
    amend_game(hall, NAME, lambda game: game.update(name="Early Link"))
    games = [*games_of(hall), linked_game(hall, link, "Late Link")]
    amend(hall, games=games, new_products=[new_paper(link, "Late Link", price_cents=1)])
    assert hall.price("Late Link") == TERMS.price_cents
    for game in Game.objects.filter(name__endswith="Link"):
        part = game.parts.get()
        assert (tuple(part.ways), part.prize_plan.share_bp) == (link.ways, 41_00)


def test_a_hall_without_the_link_imports_the_program_and_plays_the_rest(hall, link):
    file = json.loads(export_setup())
    game = game_in(next(each for each in file["programs"] if each["code"] == "regular"), NAME)
    game["parts"][0] |= {"pattern": "Unknown"}
    game["parts"][0]["prize"]["link"] = "another"
    import_setup(actor=None, content=json.dumps(file).encode())
    [warning] = [each.message for each in setup_warnings() if NAME in each.message]
    assert warning.endswith("neither sold nor played. Join the link, or remove the game.")
    assert NAME not in repr(the_guide()) + repr(hall.cashier.get("prices/"))
    hall.open()
    assert not Game.objects.filter(name=NAME).exists()
    assert NAME not in repr(hall.cashier.get("prices/"))
    hall.assert_books_are_sound()


def test_a_hall_that_does_not_play_it_stops_selling_and_refunds_in_full(hall, link):
    hall.open()
    book, player = hall.sell(), new_player(hall)
    paper, bought = hall.sell(NAME), player.buy(NAME)
    hall.runner.post(hall.at("floor-sales/"), items={PRODUCT: 2})
    assert (len(player.faces(NAME)), player.balance) == (TERMS.faces, 48_00)
    game = Game.objects.get(name=NAME)
    hall.manager.post(f"games/{game.id}/abandon/", reason="The link is down.")
    for sell in (lambda: hall.sell(NAME), lambda: player.buy(NAME)):
        with refused("off_sale"):
            sell()
    assert refund(hall, paper, NAME) == refund(hall, book, NAME, "floor_items") == 2_00
    assert (refund(hall, bought, NAME), player.balance) == (2_00, 50_00)
    hall.assert_books_are_sound()
