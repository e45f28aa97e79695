"""A host's and a member's books, from a night's play to the month's end."""

import io
import re
from datetime import timedelta

from pypdf import PdfReader

from core.commands import command
from core.inspection import find_faults
from ledger.selectors import balance, balances
from links.books.messages import Check, Entry, HallTotal, Statement
from links.books.models import BookedLine
from links.books.services.games import settle as settle_game
from links.halls import HOST
from links.joining.services.belonging import record_joining
from links.joining.services.describing import description_of
from links.joining.services.hosting import revoke_hall
from links.play.loops import report_growing_sales
from links.play.messages import Bingo, Correction, Report
from links.play.models import LinkedGame
from links.play.rules import host
from links.play.rules.results import settlement
from tests.accounting.book_files import map_all
from tests.accounting.books import APRIL, approved, into_april, lines, month_end, owed, pool, settle
from tests.links.play.nights import FACE_1, NAME, NUMBER, Following, Hosting
from tests.links.support import cut_off, hear, host_a_link, join_a_link, sent
from tests.reports.signed import signed_tables
from tests.reports.test_figures import rows, tables
from tests.support.hall import MONDAY, refused
from tests.support.players import balls_needed, new_player
from tests.support.prizes import FRO_CLEAR
from verification.prizes.models.prizes import Prize

MARCH = "statement:20270301"
COSTS = ("prizes:big-link", "link_shares:big-link", "errors")


def booked(*accounts):
    totals = balances()
    return [totals[account] for account in accounts]


def books(night):
    return night.hall.auditor.get(f"links/{night.link.id}/books/")


def draw_up(night, month=MONDAY, **more):
    address = f"links/{night.link.id}/statements/"
    return approved(night.hall, address, month=str(month), **more)["statements"][0]


def change_pot(night, kind, cents):
    entry = {"kind": kind, "amount_cents": cents, "reason": "Agreed."}
    return approved(night.hall, f"links/{night.link.id}/pot/", **entry)["pot"]["cents"]


def agree(night, way, cents):
    address = f"links/{night.link.id}/halls/2/write-off/"
    approved(night.hall, address, way=way, left_cents=cents, reason="Agreed.")


def step(hall):
    found = next(each for each in month_end(hall)["steps"] if each["code"] == "links")
    return found["done"], found["if_not_done"], found["detail"]


def pay_the_winner(hall, cheque=101):
    number = Prize.objects.get(status="owed").number
    hall.paymaster.post(f"prizes/{number}/holds/fro/", **FRO_CLEAR)
    hall.paymaster.post(f"prizes/{number}/pay/", method="cheque", cheque_number=cheque)


def bingo_figures(hall):
    games = tables(hall, "ontario-monthly", **{"from": str(MONDAY)})["games"]
    return rows(games, "game", "sales_cents", "prizes_awarded_cents", "other_cents", "win_cents")


def north_wins(night):
    night.call([75, 74, *FACE_1[:4]])
    night.closes(2)
    night.no_bingo()
    night.do("close")
    night.call(FACE_1[4:])
    night.win(1)


def this_member_wins(night):
    night.call([75, *FACE_1])
    night.win(1)
    night.host_has_none()
    night.host(host.award)


def test_the_worked_example_at_the_host_to_the_end_of_the_month(hall):
    night = Hosting(hall).begin()
    with refused("game_in_play"):
        draw_up(night)
    north_wins(night)
    assert booked(*COSTS) == [2460_00, 840_00, 0]
    assert booked("link:big-link_1", "link:big-link_2", "link_pot:big-link") == [0, 290_00, 550_00]
    hall.close()
    summary = hall.manager.get(hall.at("summary/"))
    assert (summary["prizes_cents"], summary["net_cents"]) == (3300_00, 2700_00)
    assert signed_tables(hall)["Linked games"][0] == [[NAME, 840_00, 0, 0, 840_00]]
    into_april(hall)
    assert bingo_figures(hall)["Bingo"] == (6000_00, 2460_00, -840_00, 2700_00)
    pool(hall)
    assert lines(hall)["bingo_win"] == 2700_00
    assert step(hall) == (False, "can_wait", "Draw up the statement of Big Link.")

    statement = draw_up(night)
    with refused("nothing_to_state"):
        draw_up(night)
    [payment] = statement["payments"]
    assert (payment["payee"], payment["amount_cents"]) == ("North", 290_00)
    assert [each["check"] for each in statement["halls"]] == ["agrees", "unheard"]
    copy = sent(night.link, MARCH, Statement, to=2)[MARCH]
    assert [each.settles_cents for each in (*copy.halls, *copy.entries)] == [840_00, -290_00] * 2
    hear(night.link, 2, MARCH, Check())
    assert books(night)["statements"][0]["halls"][1]["check"] == "agrees"
    pdf = hall.auditor.client.get("/api/v1/reports/link-statement.pdf").content
    assert "North $290.00" in " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())
    page = hall.manager.client.get("/link-money/")
    assert "Pay North (Big Link)" in page.content.decode()
    marked = [item.label for group in page.context["menu"] for item in group.items if item.current]
    assert marked == ["Month end"]

    with refused("more_than_owed"):
        settle(hall, "link:big-link_2", 290_01)
    settle(hall, "link:big-link_2", 290_00)
    assert (balance("link:big-link_2"), step(hall)[0]) == (0, True)
    [entry] = hall.auditor.get("bank/", month=str(APRIL))["entries_left"]
    assert (entry["amount_cents"], entry["cheque_number"]) == (-290_00, 101)
    map_all(hall, "quickbooks_online")
    for month, words in ((MONDAY, "Hall:link_shares"), (APRIL, "Hall:link,")):
        file = hall.auditor.client.get("/api/v1/bookkeeper/file/", {"month": str(month)})
        assert words in file.content.decode()
    by_game = tables(hall, "margins", **{"from": str(MONDAY)})["by-game"]
    assert rows(by_game, "game", "sales_cents", "prizes_cents")[NAME] == (6000_00, 3300_00)
    debts = rows(tables(hall, "owed", to=str(MONDAY))["owed"], "what", "amount_cents")
    assert (debts["Link pots"], debts["Owed between linked halls"]) == ((550_00,), (290_00,))

    # The link ends: its pot goes back to the halls that filled it, and North never collects.
    with refused("link_unsettled"):
        hall.manager.post(f"links/{night.link.id}/close/")
    night.link.statements.update(number=20270399)
    with refused("too_many_statements"):
        draw_up(night, share_out_pot=True)
    night.link.statements.update(number=20270301)
    last = draw_up(night, APRIL, share_out_pot=True)
    assert [each["returned_cents"] for each in last["halls"]] == [330_00, 220_00]
    write_off = f"links/{night.link.id}/halls/2/write-off/"
    with refused("hall_in_link"):
        approved(hall, write_off, reason="It has shut.")
    hall.manager.post(f"links/{night.link.id}/close/")
    assert owed(hall) == {"link:big-link_2": 220_00}
    approved(hall, write_off, reason="It has shut.")
    assert (owed(hall), booked("link_pot:big-link", "link:big-link_2")) == ({}, [0, 0])


def test_the_worked_example_in_the_member_that_wins(hall):
    night = Following(hall).begin()
    night.call([75, *FACE_1])
    night.win(1)
    number = Prize.objects.get().number
    with refused("prize_held"):
        hall.paymaster.post(f"prizes/{number}/pay/", method="cash")
    with refused("waits_for_link"):
        hall.paymaster.post(f"prizes/{number}/holds/fro/", **FRO_CLEAR)
    night.host_has_none()
    night.host(host.award)
    shares = hall.paymaster.get(f"prizes/{number}/")["shares"]
    assert [each["amount_cents"] for each in shares] == [1640_00, 850_00]
    pay_the_winner(hall)
    linked, before = LinkedGame.objects.get(), balances()
    facts = {"link": night.link, "game": linked.game, "notice": linked.notice}
    command("again")(lambda actor: settle_game(**facts, report=linked.report))(actor=None)
    assert balances() == before
    assert booked(*COSTS, "link:big-link_2") == [1640_00, 560_00, 0, -290_00]
    hall.close()
    into_april(hall)
    assert bingo_figures(hall)["Bingo"] == (4000_00, 2490_00, 290_00, 1800_00)
    assert step(hall)[2] == "The host has yet to send the statement of Big Link."

    def state(won_cents):
        sums = {"sales_cents": 4000_00, "owes_cents": 560_00, "won_cents": won_cents}
        hosts, game = {"owes_cents": 840_00}, {"game": NUMBER, "business_date": MONDAY}
        halls = [HallTotal(hall=1, name="Central", **hosts), HallTotal(hall=2, name="Us", **sums)]
        entries = [
            Entry(hall=2, now_cents=560_00 - won_cents, **game, **sums),
            Entry(hall=1, now_cents=840_00, **game, **hosts),
        ]
        dates = {"number": 20270301, "month": MONDAY, "drawn_on": APRIL}
        hear(night.link, HOST, MARCH, Statement(halls=halls, entries=entries, pot_cents=0, **dates))
        return sent(night.link, MARCH, Check)[MARCH].differences

    [difference] = state(849_99)
    assert (difference.stated_cents, difference.booked_cents) == (-289_99, -290_00)
    assert step(hall)[:2] == (False, "needs_remark")
    assert "Does not agree" in hall.auditor.client.get("/link-money/").content.decode()
    accept = f"links/{night.link.id}/statements/20270301/accept/"
    approved(hall, accept, reason="Agreed.")
    assert (state(849_99), balance("errors"), len(state(850_00))) == ((), 1, 1)
    approved(hall, accept, reason="The host was wrong.")
    assert (state(850_00), balance("errors")) == ((), 0)
    settle(hall, "link:big-link_2", 290_00, "collections")
    assert (balance("link:big-link_2"), step(hall)[0]) == (0, True)
    with refused("not_the_host"):
        draw_up(night)


def test_a_member_that_has_lost_its_only_game_is_still_shown_the_debt(hall):
    link, owes = join_a_link(), {"hall": 2, "owes_cents": 560_00}
    statement = Statement(
        number=20270301,
        month=MONDAY,
        drawn_on=APRIL,
        halls=[HallTotal(hall=1, name="Central"), HallTotal(name="Us", **owes)],
        entries=[Entry(game=NUMBER, business_date=MONDAY, now_cents=560_00, **owes)],
        pot_cents=0,
    )
    hear(link, HOST, MARCH, statement)
    into_april(hall)
    done, if_not, detail = step(hall)
    assert (done, if_not) == (False, "needs_remark")
    assert detail.endswith("Pay Central (Big Link) $560.00.")


def test_a_miscall_after_the_winner_was_paid_is_made_good_by_the_host(hall):
    night = Following(hall).begin()
    this_member_wins(night)
    pay_the_winner(hall)
    night.call([74])
    night.host_closes_its_own()
    hall.close()
    signed = signed_tables(hall)
    hall.wait(60)
    night.call([Correction(action="replace", ball=61, other=62)])
    assert "$1,640.00 that was paid" in " ".join(
        hall.manager.get(hall.in_game("ruling/"))["effects"]
    )
    hall.apply_ruling()
    assert booked("link:big-link_2", "errors") == [-290_00, 1640_00]
    night.host()
    night.host(host.award)
    night.host()
    assert night.notice.hall(2).extras.miscall_cents == 850_00
    assert booked(*COSTS, "link:big-link_2", "prizes_owed") == [0, 560_00, 1640_00, -290_00, 0]
    assert signed_tables(hall) == signed


def test_so_it_is_in_a_hall_that_had_parted_before_it_heard_that_it_won(hall):
    night = Following(hall).begin()
    night.part_before_hearing_of_its_win()
    night.bring_back()
    pay_the_winner(hall)
    night.call([Correction(action="replace", ball=61, other=62)])
    hall.apply_ruling()
    night.host()
    night.host_closes_its_own()
    night.host(host.award)
    night.host()
    # It is alone again, and owes only for the pot, whose count had passed.
    assert booked("link:big-link_2", "errors") == [220_00 - 850_00, 1640_00]
    assert settlement(night.notice)[1].settles_cents == 220_00 - 850_00


def test_a_bad_card_is_its_halls_loss_and_a_dispute_moves_no_link_money(hall):
    night = Following(hall).begin()
    night.call([75, *FACE_1])
    closing = night.win(1, 4)
    night.host_has_none()
    night.host(host.award)
    dispute = hall.manager.post(f"closings/{closing['id']}/disputes/", account="I shouted.")
    approved(hall, f"disputes/{dispute['id']}/rule/", award_cents=10_00, ruling="Heard.")
    first, second, _ = Prize.objects.all()
    assert (first.amount_cents, second.amount_cents) == (820_00 + 425_00, 820_00 + 425_00)
    hall.paymaster.post(f"prizes/{first.number}/holds/fro/", **FRO_CLEAR)
    hall.paymaster.post(f"prizes/{first.number}/pay/", method="cheque", cheque_number=7)
    hall.find_bad(1)
    hall.apply_ruling()
    assert night.slips[1] == (1640_00 + 425_00, ["fro", "link"])
    night.host()
    night.host(host.award)
    assert night.slips[1] == (1640_00 + 850_00, ["fro"])
    assert booked("link:big-link_2", "errors") == [-290_00, 820_00 + 425_00 + 10_00]


def test_late_sales_feed_the_next_pot_and_a_void_lowers_no_prize(hall):
    night = Hosting(hall)
    assert change_pot(night, "seed", 1100_00) == 1100_00
    with refused("players_money"):
        change_pot(night, "taken_back", 1100_01)
    report_growing_sales()
    change_pot(night, "taken_back", 100_00)
    report_growing_sales()
    assert night.notice.pot.cents == 1000_00
    night.begin()
    with refused("game_in_play"):
        change_pot(night, "seed", 1)
    night.call(FACE_1)
    night.win(1)
    night.has_none(2)
    night.do("close")
    assert night.slips == [(2460_00 + 850_00 + 1550_00, ["fro"])]
    report = hall.runner.post(hall.at("floor-sales/"), items={"big-link": 2})
    assert night.slips == [(2542_00 + 850_00 + 1550_00, ["fro"])]
    assert (books(night)["pot"]["cents"], balance("link_shares:big-link")) == (28_00, 868_00)
    hall.manager.post(f"floor-sales/{report['id']}/void/", reason="Counted twice.")
    assert night.slips == [(2460_00 + 850_00 + 1550_00, ["fro"])]
    assert (books(night)["pot"]["cents"], balance("link_shares:big-link")) == (0, 840_00)


def test_a_lost_hall_costs_the_host_and_its_correction_is_on_the_next_statement(hall):
    night = Hosting(hall, sales=(4000_00, 2000_00)).begin()
    night.call([75])
    cut_off(night.link, 3)
    night.do("halls/3/go-on")
    del night.reports[3]
    night.call(FACE_1)
    night.win(1)
    night.has_none(2)
    night.do("close")
    night.call([74])
    night.closes(2)
    assert booked("link_shares:big-link", "link_pot:big-link") == [840_00 + 280_00, 660_00]
    hall.close()
    revoke_hall(actor=None, link_id=night.link.pk, number=3, reason="It has shut.")
    into_april(hall)
    assert [each["settles_cents"] for each in draw_up(night)["halls"]] == [-180_00, 560_00, 0]

    # The first ball was never called, so the bingo was within the count.
    hall.correct(75, action="remove", who=hall.manager)
    night.says(2, log=night.notice.log, bingo=Bingo(call=6, cards=1, shout=1))
    night.do("ruling")
    assert night.slips == [(2460_00 + 1020_00 + 660_00, ["fro"])]
    assert [each["settles_cents"] for each in draw_up(night, APRIL)["halls"]] == [-660_00, 0]
    assert [each["halls"][0]["check"] for each in books(night)["statements"]] == ["agrees"] * 2
    with refused("later_statement"):
        draw_up(night)

    row = BookedLine.objects.filter(hall=2)
    true = row.get().stored_line
    row.update(stored_line=true | {"main_share_cents": 1})
    assert "hall 2 settles $220.01, but the ledger has $560.00" in " ".join(find_faults())
    row.update(stored_line=true)


def test_a_pot_that_a_later_game_has_played_for_is_made_up_by_the_host(hall, monkeypatch):
    night = Hosting(hall).begin()
    night.call([75, *FACE_1])
    night.win(1)
    night.has_none(2)
    night.do("close")
    night.call([74])
    night.closes(2)
    hall.close()
    first_game, first_reports = hall.game_id, night.reports

    with monkeypatch.context() as patch:
        patch.setattr("tests.links.play.nights.TOPIC", f"game:{NUMBER + 100}")
        hall.open(day=MONDAY + timedelta(days=1))
        hall.game_id, night.receipts = hall.listed(NAME)["id"], [hall.sell(NAME, 60)]
        night.reports = {2: Report(sales_cents=4000_00)}
        night.begin().call(FACE_1)
        night.win(1)
        night.closes(2)
        night.do("close")
        assert night.notice.pot_cents == 1100_00

    hall.game_id, night.reports = first_game, first_reports
    hall.correct(75, action="remove", who=hall.manager)
    night.says(2, log=night.notice.log, bingo=Bingo(call=6, cards=1, shout=1))
    night.do("ruling")
    assert night.slips == [(2460_00 + 850_00 + 550_00, ["fro"])]
    assert booked("link_pot:big-link", "errors") == [0, 550_00]
    [*_, last] = tables(hall, "link-pot", **{"from": str(MONDAY)})["link-pot"]["rows"]
    assert (last["shortfall_cents"], last["paid_cents"]) == (550_00, 550_00)
    assert last["what"].startswith("Correction to")


def test_a_device_is_credited_once_with_its_total_when_the_result_is_in(hall):
    night = Following(hall, sheets=1)
    player = new_player(hall, 100_00)
    player.buy(NAME)
    night.host(sales_cents=800_00)
    night.begin().call(balls_needed(hall, player.faces(NAME)[0]))
    player.bingo()
    hall.close_part()
    assert (night.slips, player.balance) == ([(82_00, ["link"])], 0)
    night.host_has_none()
    night.host(host.award)
    assert (night.slips, player.balance) == ([(82_00 + 85_00 + 55_00, [])], 222_00)


def test_a_game_abandoned_after_the_lock_leaves_nothing_to_state(hall):
    night = Hosting(hall).begin()
    assert balance("link:big-link_2") == -560_00
    hall.close()
    assert booked("link:big-link_2", "link_prizes:big-link", "link_shares:big-link") == [0, 0, 0]
    assert books(night)["to_state"] == []


def test_a_member_that_leaves_before_the_result_is_asked_and_pays_its_own_shares(hall):
    night = Following(hall).begin()
    night.call(FACE_1)
    night.win(1)
    hall.manager.post(f"links/{night.link.id}/leave/")
    assert "waiting for the link's result" in hall.manager.questions[-1]
    assert (night.slips, owed(hall)) == ([(1640_00 + 560_00, ["fro"])], {})
    [row] = tables(hall, "linked-games", **{"from": str(MONDAY)})["results"]["rows"]
    assert row["result"] == "Finished alone, for $560.00"


def test_a_hall_is_offered_only_the_link_reports_that_it_can_use(hall):
    def offered():
        return sorted(
            re.findall(r"/reports/(link[\w-]+)/", hall.auditor.client.get("/reports/").text)
        )

    assert offered() == []
    join_a_link()
    assert offered() == ["link-statement", "linked-games"]
    host_a_link(name="Own Link")
    assert offered() == ["link-pot", "link-statement", "linked-games"]


def test_a_member_that_leaves_stops_waiting_and_settles_by_its_own_ledger(hall):
    night = Following(hall).begin()
    this_member_wins(night)
    night.call([74, Correction(action="remove", ball=75)])
    night.host()
    assert night.slips == [(2490_00, ["fro", "link"])]
    hall.manager.post(f"links/{night.link.id}/leave/")
    assert (night.slips, owed(hall)) == ([(2490_00, ["fro"])], {"link:big-link_2": -290_00})
    assert "Central owes it $290.00." in hall.manager.client.get("/links/").content.decode()
    assert 'data-set-way="collect"' in hall.manager.client.get("/link-money/").content.decode()

    # It missed the ruling that gave its player the pot, which the host's ledger has.
    agree(night, "collect", 840_00)
    with refused("no_difference"):
        agree(night, "collect", 840_00)
    assert (owed(hall), balance("errors")) == ({"link:big-link_2": -840_00}, -550_00)
    record_joining(said=description_of(night.link), number=2, actor=None)
    assert balance("errors") == 0


def test_a_host_clears_a_revoked_halls_account_without_waiting_for_a_statement(hall):
    night = Hosting(hall).begin()
    north_wins(night)
    assert owed(hall) == {}
    hall.manager.post(f"links/{night.link.id}/halls/2/revoke/", reason="It has shut.")
    assert "it owes North $290.00." in hall.manager.client.get("/links/").content.decode()
    assert owed(hall) == {"link:big-link_2": 290_00}
    agree(night, "pay", 290_01)
    settle(hall, "link:big-link_2", 290_01)
    assert draw_up(night)["payments"][0]["amount_cents"] == 290_00
    printed = hall.auditor.get("reports/link-statement/")
    assert printed["notes"][-1] == "North has not confirmed it."
    assert "Send it a copy" in hall.auditor.client.get("/link-money/").content.decode()
    assert (owed(hall), booked("link:big-link_2", "errors"), step(hall)[0]) == ({}, [0, 1], True)
