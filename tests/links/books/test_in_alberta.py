"""An Alberta member's holds, cheque and charities' books."""

from links.play.rules import host
from tests.accounting.books import into_april, lines
from tests.links.play.nights import FACE_1, Following
from tests.support.hall import MONDAY, refused
from tests.support.prizes import SIGNED
from verification.prizes.models.prizes import Prize


def test_a_small_share_of_the_links_pot_is_signed_for_and_costs_the_charities_nothing(alberta):
    night = Following(alberta, sheets=2, province="alberta")
    night.host(sales_cents=800_00)
    night.begin().call(FACE_1)
    night.win(1)
    assert night.slips == [(82_00, ["link"])]
    night.host_has_none()
    night.host(host.award)
    # The total is under $500, so only the pot calls for a signature.
    assert night.slips == [(82_00 + 85_00 + 55_00, ["signature"])]

    slip, cheque = f"prizes/{Prize.objects.get().number}/", {"method": "cheque", "cheque_number": 7}
    with refused("prize_held"):
        alberta.paymaster.post(f"{slip}pay/", **cheque)
    alberta.paymaster.post(f"{slip}holds/signature/", **SIGNED, card_inspected=True)
    assert alberta.paymaster.post(f"{slip}pay/", **cheque)["payment"]["paid_cents"] == 222_00
    alberta.close()
    summary = alberta.manager.get(alberta.at("summary/"))
    assert (summary["prizes_cents"], summary["net_cents"]) == (110_00, 90_00)

    into_april(alberta)
    alberta.manager.post("charities/shares/", month=str(MONDAY), share_bp=50_00)
    assert (lines(alberta)["proceeds"], lines(alberta)["charities"]) == (90_00, 45_00)
    [entry] = alberta.auditor.get("bank/", month=str(MONDAY))["entries_left"]
    assert (entry["amount_cents"], entry["cheque_number"]) == (-222_00, 7)
    [account] = alberta.auditor.get(f"links/{night.link.id}/books/")["accounts"]
    assert account["balance_cents"] == 28_00 - 85_00 - 55_00
