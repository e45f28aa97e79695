import json
from functools import partial
from itertools import chain

import pytest
from ifaddr import IP, Adapter

from core.audit.models import AuditEntry, RememberedAnswer
from core.inspection import find_faults
from devices.jobs import close_idle_accounts
from games.models import Game
from games.rules.faces import pack
from games.selectors.paper import faces_of
from sales.accounts.models import DealtFace, PlayerAccount
from sales.accounts.rules.dealing import single_face, sorted_numbers
from sales.accounts.services import deck
from sales.door.models import ExcludedPerson
from sales.printing.escpos import encode
from sales.printing.slips import Row
from sales.till.services import sell
from tests.sales.printing.printer import NetworkPrinter
from tests.support.hall import refused
from tests.support.players import BOOK, PLAYER_PIN, Player, call_until_it_wins, new_player
from tests.support.races import race

DAY = 24 * 3600


@pytest.fixture
def player(hall):
    hall.open()
    return new_player(hall, name="Zelda Quill")


def cash_out(player, **more):
    return player.hall.cashier.post(player.at("cash-out/"), **{"pin": PLAYER_PIN, **more})


def test_the_statement_follows_the_money_and_the_trail_names_nobody(hall, player):
    hall.cashier.post(player.at("deposits/"), card_cents=10_03, card_reference="T1")
    player.buy()
    hall.cashier.post(player.at("instant-games/"), pin=PLAYER_PIN, amount_cents=2_00, game="TapTix")
    with refused("balance_too_low"):
        cash_out(player, amount_cents=50_05)
    assert cash_out(player)["cash_cents"] == 50_05
    statement = player.get("play/statement/")
    lines = [(each["amount_cents"], each["balance_cents"]) for each in statement]
    assert lines == [(-5003, 0), (-200, 5003), (-800, 5203), (1003, 6003), (5000, 5000)]
    assert hall.cashier.get(player.at("statement/"), offset=2, limit=2) == statement[2:4]
    kept = json.dumps(list(AuditEntry.objects.values_list("facts", flat=True)))
    assert player.code not in kept
    kept += " ".join(RememberedAnswer.objects.values_list("answer", flat=True))
    assert [each for each in ("Zelda", "1950-06", '"2468"', player.token) if each in kept] == []


def test_opening_checks_the_age_the_deposit_and_for_a_second_account(hall, player):
    for wrong in ({"born_on": "2009-03-02"}, {"cents": 4_95}, {"pin": "12"}):
        with refused("bad_input"):
            new_player(hall, **wrong)
    for name in ("zelda quill", "Quill,  Zélda", "Zelda M. Quill"):
        with refused("account_exists"):
            new_player(hall, name=name)
    new_player(hall, name="Zoe Quill", paired=False)
    assert new_player(hall, born_on="2009-03-01").balance == 50_00


def test_five_wrong_pins_lock_the_account_until_a_manager_replaces_it(hall, player):
    for code in ["wrong_account_pin"] * 4 + ["locked_out"]:
        with refused(code):
            cash_out(player, pin="0000")
    with refused("locked_out"):
        cash_out(player)
    for alone in (hall.cashier, hall.manager):
        with refused("approval_needed"):
            alone.put(player.at("pin/"), new_pin="1357")
    hall.cashier.put(player.at("pin/"), new_pin="1357", approval=hall.manager.approval)
    assert cash_out(player, pin="1357")["cash_cents"] == 50_00


def test_a_lower_limit_holds_at_once_and_a_higher_one_waits(hall, player):
    player.put("play/limit/", limit_cents=10_00)
    player.buy()
    player.put("play/limit/", limit_cents=20_00)
    for buy in (player.buy, player.buy_at_till):
        with refused("over_limit"):
            buy()
    hall.wait(DAY)
    player.buy()
    assert player.balance == 34_00


def test_self_exclusion_stops_everything_but_the_cash_out(hall, player):
    player.post("play/exclusion/", days=7, pin=PLAYER_PIN)
    with refused("device_ended"):
        player.get("play/")
    anew = partial(new_player, hall, name="Quill Zelda Mary")
    for attempt in (player.pair, player.buy_at_till, anew):
        with refused("excluded"):
            attempt()
    assert cash_out(player)["cash_cents"] == 50_00


def test_a_passer_by_cannot_exclude_a_player_or_keep_guessing_at_their_device(hall, player):
    for code in ["wrong_account_pin"] * 4 + ["locked_out", "device_ended"]:
        with refused(code):
            player.post("play/exclusion/", days=1827, pin="0000")
    assert hall.cashier.get(player.at())["barred"] == ""
    assert cash_out(player)["cash_cents"] == 50_00


def test_disabling_a_dead_device_leaves_its_spare_s_code_good(hall, player):
    code = player.pairing_code()
    hall.caller.post(f"devices/{player.device}/disable/")
    paired = Player(hall, player.code).post("play/pair/", code=code)
    assert hall.cashier.get(player.at())["device_id"] == paired["device_id"]


def test_an_idle_empty_account_is_closed_and_forgets_whose_it_was(hall, player):
    hall.set_rules(winner_details_days=30)
    saver, regular, excluded, winner = (new_player(hall, name=name) for name in "ABCD")
    winner.buy()
    hall.start("Page 6")
    call_until_it_wins(hall, winner.faces("Page 6")[0])
    winner.bingo()
    hall.close_part()  # It is held, and stays owed.
    excluded.post("play/exclusion/", days=7, pin=PLAYER_PIN)
    for each in (player, regular, excluded, winner):
        cash_out(each)
    hall.close()

    def kept_after(days):
        hall.stay_in_use(days)
        close_idle_accounts()
        return sorted(PlayerAccount.objects.exclude(born_on=None).values_list("name", flat=True))

    assert kept_after(29) == ["A", "B", "C", "D", "Zelda Quill"]
    regular.pair()
    assert kept_after(2) == ["A", "B", "C", "D"]
    assert "Zelda" not in hall.cashier.client.get("/" + player.at()).text
    with refused("device_ended"):
        player.get("play/")
    with refused("account_closed"):
        hall.cashier.post(player.at("deposits/"), cash_cents=5_00)
    assert ExcludedPerson.objects.count() == 1
    assert kept_after(30) == ["A", "D"]
    assert (saver.balance, ExcludedPerson.objects.count()) == (50_00, 0)
    new_player(hall, name="Zelda Quill")


def test_the_pairing_address_is_one_that_a_tablet_can_use(hall, player, monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.9"}
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in cards.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    player.pairing_code()

    def page(till_used):
        return hall.cashier.client.get("/" + player.at(), headers={"Host": till_used}).text

    assert "http://hall.lan/play/" in page("hall.lan")
    assert "http://10.0.0.9:8000/play/" in page("localhost:8000")
    assert "Only this PC" not in page("localhost:8000")
    monkeypatch.setattr("core.network.addresses.admits_this_pc_only", True)
    assert "Only this PC" in page("127.0.0.1:8000")
    for setting, used in (("10.1.1.1", "http://10.1.1.1:8000"), ("https://a.b/", "https://a.b")):
        hall.manager.patch("house-rules/", device_address=setting)
        assert f"{used}/play/" in page("localhost:8000")
    with refused("bad_input"):
        hall.manager.patch("house-rules/", device_address="javascript:alert(1)")


def test_a_slip_opens_the_cash_drawer_only_as_cash_moves(hall, player):
    with NetworkPrinter() as printer:
        settings = {"name": "Front", "address": printer.address, "has_cash_drawer": True}
        job = {"printer_id": hall.manager.post("printers/", **settings)["id"], "original": True}
        printer.switch_on()
        opened = []
        for person, wait in ((hall.cashier, 0), (hall.paymaster, 0), (hall.cashier, 3600)):
            hall.wait(wait)
            person.post(player.at("print/"), **job)
            opened.append(b"\x1bp" in (slip := printer.slip()))
    assert opened == [True, False, False]
    assert player.code.encode() in slip


def test_ontario_gives_two_days_and_then_needs_an_exception(hall, player):
    hall.wait(2 * DAY)
    cash_out(player, amount_cents=5_00)
    hall.wait(DAY)
    with refused("too_late"):
        cash_out(player)
    assert cash_out(player, exception="Away.", approval=hall.manager.approval)["cash_cents"] == 4500


def test_alberta_carries_no_balance_into_the_next_day(alberta):
    alberta.open()
    player = new_player(alberta)
    alberta.wait(DAY)
    with refused("cash_out_first"):
        player.buy()
    page = alberta.cashier.client.get("/" + player.at()).text
    assert "before the account can play" in " ".join(page.split())
    with refused("too_late"):
        cash_out(player)
    assert player.balance == 50_00


def test_a_code_works_once_and_briefly_and_guessing_is_limited(hall, player):
    spare, code = Player(hall, player.code), player.pairing_code()
    hall.wait(15 * 60)
    with refused("bad_pairing_code"):
        spare.post("play/pair/", code=code)
    code = player.pairing_code()
    assert code in hall.cashier.client.get("/" + player.at("print/")).text.replace(" ", "")
    assert code not in hall.paymaster.client.get("/" + player.at("print/")).text.replace(" ", "")
    spare.post("play/pair/", code=code)
    with refused("device_ended"):
        player.buy()
    with refused("too_fast"):
        for _ in range(31):
            try:
                spare.post("play/pair/", code=code)
            except AssertionError as refusal:
                if refusal.code != "bad_pairing_code":
                    raise


def test_one_player_cannot_read_or_spend_another_s(hall, player):
    other = new_player(hall, cents=5_00)
    receipt = player.buy()
    seen = other.get("play/")
    assert (seen["games"], seen["receipts"], len(other.get("play/statement/"))) == ([], [], 1)
    for address in (player.at(), player.at("statement/"), f"receipts/{receipt['number']}/"):
        with refused("sign_in_needed"):
            other.get(address)
    with refused("balance_too_low"):
        other.buy()
    with refused("bad_input"):
        other.post("play/purchases/", **other.basket(), account_id=1)
    with refused("book_needed"):
        other.buy("Lightning")
    with refused("bad_input"):
        player.buy_at_till(from_balance=True)
    hall.start("Page 2")
    for attempt in (other.daub, lambda: other.bingo(daub=False)):
        with refused("no_faces"):
            attempt()
    assert (player.balance, other.balance) == (42_00, 5_00)


def test_the_limit_of_faces_and_games_played_on_paper_only(hall, player):
    Game.objects.filter(name__in=["Page 4", "Lightning"]).update(played_on="paper")
    player.buy_at_till(quantity=6)
    assert (len(player.faces("Page 1")), player.faces("Page 4")) == (36, [])
    for product, code in (("Jackpot", "too_many_faces"), ("Lightning", "wrong_medium")):
        with refused(code):
            player.buy(product)
    player.buy("Double Action")
    room = {each["name"]: each["room"] for each in player.get("play/shop/")[0]["items"]}
    assert [room[name] for name in (BOOK, "Jackpot", "Double Action", "Bonanza")] == [0, 0, 35, 36]
    assert len(player.faces("Double Action")[0]["squares"][0]) == 2


def test_a_face_like_one_dealt_or_on_paper_is_dealt_again(hall, player, monkeypatch):
    player.buy()
    player.buy("Bonanza")
    dealt = DealtFace.objects.get(game__name="Bonanza")
    paper = pack(faces_of(dealt.game.papers.get().perm_id)[1])
    # The first has the dealt face's numbers, with its top two rows swapped.
    packed = bytes(dealt.packed)
    repeats = [packed[5:10] + packed[:5] + packed[10:], paper]
    fresh = [single_face(lot) for lot in (10**20, 10**20, 10**25)]
    rigged = ((each, sorted_numbers(each)) for each in chain(repeats, fresh))
    monkeypatch.setattr(deck, "single_faces", lambda: rigged)
    player.buy("Bonanza", 2)
    last_two = DealtFace.objects.filter(game=dealt.game).exclude(id=dealt.id)
    assert {bytes(face.packed) for face in last_two} == set(fresh)


def test_bonanza_faces_cannot_be_voided_once_the_pre_call_has_begun(hall, player):
    player.buy()
    early = player.buy_at_till("Bonanza")
    hall.cashier.post(f"receipts/{early['number']}/void/", reason="A slip.")
    assert player.faces("Bonanza") == []
    hall.precall()
    late = player.buy_at_till("Bonanza")
    with refused("cannot_void"):
        hall.cashier.post(f"receipts/{late['number']}/void/", reason="A poor face.")


def balance_after_two_purchases_at_once(hall):
    hall.open()
    player = new_player(hall, cents=10_00)
    basket = player.basket(BOOK)
    race(
        lambda: player.post("play/purchases/", **basket),
        lambda: hall.cashier.post(player.at("sales/"), **basket, from_balance=True, pin=PLAYER_PIN),
        pause_after=(sell, "_tenders"),
    )
    return player.balance


def test_two_purchases_at_once_cannot_overdraw(racing_hall):
    assert balance_after_two_purchases_at_once(racing_hall) == 2_00


def test_without_the_lock_they_do_and_the_audit_sees_it(unlocked_hall):
    assert balance_after_two_purchases_at_once(unlocked_hall) == -6_00
    assert any("overdrawn" in str(fault) for fault in find_faults())


def test_a_receipt_printer_gets_the_pairing_code_and_a_face():
    rows = [Row("qr", "http://hall/play/#123456789"), Row("cells", "1 [16] FREE 46 61")]
    printed = encode(rows, columns=30)
    assert b"1P0http://hall/play/#123456789" in printed  # The command that stores a QR code.
    assert b"  1    [16]  FREE   46    61" in printed
