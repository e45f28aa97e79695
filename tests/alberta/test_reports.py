from io import BytesIO

from pypdf import PdfReader

from tests.alberta.set_up import FACE_ONE, add_product, change_games
from tests.reports.signed import signed_tables
from tests.support.cash import count
from tests.support.hall import MONDAY
from tests.support.prizes import SIGNED, slips


def tables(hall, name):
    answer = hall.auditor.get(f"reports/{name}/", **{"from": MONDAY, "to": MONDAY})
    return {table["title"]: table["rows"] for table in answer["tables"]}


def figures(rows, *keys):
    return [[row[key] for key in keys] for row in rows]


def test_a_nights_extras_are_in_the_reports_and_the_pack(alberta):
    add_product("Free Sheet", 0, needs_book=False)
    change_games(lambda game: game["papers"][0].update(product="free-sheet"), "club-special")
    add_product("Value Book", 4_00, "page-6", kind="regular_book", pay_level_bp=50_00)
    alberta.manager.post("braille-cards/", number=7, numbers=FACE_ONE)
    alberta.set_rules(us_rate_cents=135_00, us_bank_rate_cents=135_50)
    alberta.open()
    receipt = alberta.sell(us_cents=10_00)
    cheap = alberta.sell("Value Book")
    alberta.cashier.post("braille-loans/", receipt=receipt["number"], cards=[7])
    alberta.manager.post(alberta.at("free-cards/"), items={"lightning": 2}, reason="Coupon")
    alberta.caller.post(alberta.at("attendance-readings/"))
    prize = alberta.caller.post(
        alberta.at("door-prizes/"), name="A ham", amount_cents=30_00, merchandise=True
    )
    alberta.manager.post(f"door-prizes/{prize['id']}/pay/")
    alberta.caller.post(alberta.at("ball-sheets/"), witness="A volunteer")
    alberta.start("Club Special")
    alberta.caller.post(alberta.in_game("tray-counts/"), in_tray=0, witness="A neighbour")
    alberta.play("Club Special", [receipt])
    alberta.start("Page 6")
    alberta.call(sorted(FACE_ONE))
    by_hand = {"neutral_player": "A neighbour", "checker": "A checker", "reason": "No scanner"}
    card = {"face_number": 1, "product": "value-book", "call_back": by_hand}
    proof, approval = {"receipts": [str(cheap["number"])]}, alberta.paymaster.approval
    alberta.caller.post(alberta.in_game("claims/"), card=card, proof=proof, approval=approval)
    closing = alberta.close_part()
    (slip,) = slips(closing)
    alberta.paymaster.post(f"prizes/{slip}/holds/signature/", **SIGNED, card_inspected=True)
    dispute = alberta.chairperson.post(f"closings/{closing['id']}/disputes/", account="I shouted.")
    alberta.chairperson.post(f"disputes/{dispute['id']}/rule/", award_cents=0, ruling="Too late.")
    count(alberta.cashier, 2_50, us_cents=10_00)
    alberta.manager.post("safe/us-cash/deposits/", us_cents=10_00, banked_cents=13_55)

    records, us_cash = tables(alberta, "draws-and-records"), tables(alberta, "us-cash")
    assert figures(records["Door prizes"], "prize", "paid_cents") == [["A ham", 30_00]]
    assert figures(records["Free cards"], "given", "at_list_price_cents") == [[2, 3_00]]
    assert figures(records["Free games"], "game", "prizes_cents") == [["Club Special", 60_00]]
    assert figures(records["Attendance readings"], "for_prizes") == [[2]]
    assert figures(records["Tray counts"], "witness") == [["A neighbour"]]
    assert figures(records["Equipment checks"], "official") == [["Chairperson"]]
    assert figures(records["Manual call-backs"], "face", "official") == [[1, "Paymaster"]]
    assert figures(records["Pay levels"], "announced_cents", "won_cents") == [[1_000_00, 500_00]]
    assert figures(records["Prizes signed for"], "slip", "inspected_by") == [[slip, "Paymaster"]]
    assert figures(records["Disputes"], "ruling", "by") == [["Too late.", "Chairperson"]]
    assert figures(records["Braille cards lent"], "card") == [[7]]
    assert "Winner Name" not in str(records)
    assert "FRO" not in alberta.auditor.client.get("/reports/").text + str(tables(alberta, "owed"))
    assert figures(us_cash["U.S. cash taken"], "us_notes_cents", "taken_for_cents") == [
        [10_00, 13_50]
    ]
    assert figures(us_cash["In and out of the safe"], "gain_cents") == [[0], [5]]
    pdf = alberta.manager.client.get(f"/api/v1/{alberta.at('pack.pdf')}").content
    pack = " ".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
    filled = [title for title, rows in records.items() if rows]
    assert [title for title in (*filled, "U.S. cash taken") if title not in pack] == []

    alberta.close()
    signed = signed_tables(alberta)
    alberta.wait(60)
    alberta.find_bad(1)
    alberta.apply_ruling()
    assert signed_tables(alberta) == signed
    assert tables(alberta, "draws-and-records")["Pay levels"] == []


def test_a_signature_that_a_later_ruling_drops_stays_in_the_pack(alberta):
    alberta.open()
    receipt = alberta.sell()
    alberta.start("Page 6")
    alberta.call(sorted(FACE_ONE))
    alberta.claim(1, [receipt])
    alberta.close_part()
    alberta.close()
    signed = signed_tables(alberta)
    assert signed["Prizes signed for"][0][-1][-2:] == ["Not signed", 1_000_00]
    alberta.wait(60)
    alberta.find_bad(1)
    alberta.apply_ruling()
    assert signed_tables(alberta) == signed
