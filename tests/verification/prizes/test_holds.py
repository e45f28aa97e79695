from django.apps import apps

from core.audit.models import AuditEntry
from ledger.selectors import balance
from tests.support.hall import refused
from tests.support.prizes import FRO_CLEAR, SIGNED, set_prize, win_a_line, win_the_loonie
from verification.holds.jobs import erase_old_winners

WITHHOLD = FRO_CLEAR | {"result": "withhold", "withheld_cents": 300_00}


def a_big_prize(hall):
    set_prize("mini-1", amount_cents=1_000_00)
    hall.open()
    win_a_line(hall, receipts=[hall.sell()])


def tables_that_mention(text):
    return [
        model.__name__
        for model in apps.get_models()
        if model._meta.app_label != "games" and text in str(list(model._base_manager.values()))
    ]


def test_an_fro_hold_is_released_only_by_a_whole_record(hall):
    a_big_prize(hall)
    with refused("prize_held") as refusal:
        hall.manager.post("prizes/1/pay/")
    assert refusal.message == "Prize 1 is waiting for ID and an FRO check."
    for wrong in (
        FRO_CLEAR | {"reference": " "},
        FRO_CLEAR | {"withheld_cents": 5_00},
        WITHHOLD | {"withheld_cents": 0},
        WITHHOLD | {"withheld_cents": 1_000_01},
    ):
        with refused("bad_input"):
            hall.paymaster.post("prizes/1/holds/fro/", **wrong)
    with refused("not_held"):
        hall.paymaster.post("prizes/1/holds/signature/", **SIGNED, card_inspected=True)
    assert hall.paymaster.post("prizes/1/holds/fro/", **FRO_CLEAR)["holds"] == []
    with refused("not_held"):
        hall.paymaster.post("prizes/1/holds/fro/", **WITHHOLD)
    assert hall.paymaster.post("prizes/1/pay/")["payment"]["paid_cents"] == 1_000_00


def test_what_is_withheld_stays_on_the_books_until_it_is_remitted(hall):
    a_big_prize(hall)
    hall.paymaster.post("prizes/1/holds/fro/", **WITHHOLD)
    assert hall.runner.get("prizes/1/")["withheld_cents"] is None
    with refused("nothing_withheld"):
        hall.paymaster.post("prizes/1/remit/", cheque_number=2)
    hall.paymaster.post("prizes/1/pay/", method="cheque", cheque_number=1)
    assert (balance("bank"), balance("withheld")) == (-700_00, 300_00)
    assert "$300.00</strong> has yet" in hall.auditor.client.get("/withheld/").text
    hall.assert_books_are_sound()

    sent = hall.paymaster.post("prizes/1/remit/", cheque_number=2)
    assert (sent["amount_cents"], sent["cheque_number"]) == (300_00, 2)
    assert hall.auditor.get("withholdings/") == [sent]
    assert (balance("bank"), balance("withheld")) == (-1_000_00, 0)
    with refused("already_remitted"):
        hall.paymaster.post("prizes/1/remit/", transfer_reference="EFT 1")


def test_in_alberta_the_card_is_inspected_and_the_winner_signs(alberta):
    a_big_prize(alberta)
    assert alberta.paymaster.get("prizes/1/")["holds"] == ["signature"]
    with refused("bad_input"):
        alberta.paymaster.post("prizes/1/holds/signature/", **SIGNED)
    alberta.paymaster.post("prizes/1/holds/signature/", **SIGNED, card_inspected=True)
    assert alberta.paymaster.post("prizes/1/pay/")["status"] == "paid"
    assert alberta.manager.post("prizes/1/winner/").items() >= SIGNED.items()
    assert [tables_that_mention(text) for text in SIGNED.values()] == [["WinnerDetails"]] * 3


def test_a_disallowed_ticket_goes_back_to_the_pot_with_the_check_that_it_called_for(hall):
    hall.manager.post("pots/loonie/opening/", balance_cents=2_000_00)
    hall.open()
    win_the_loonie(hall, False)
    assert hall.paymaster.get("prizes/1/")["holds"] == ["fro", "manager"]
    ruling = {"allow": False, "reason": "Bought by someone else."}
    with refused("approval_needed"):
        hall.paymaster.post("prizes/1/holds/manager/", **ruling)
    with refused("approval_refused"):
        hall.paymaster.post("prizes/1/holds/manager/", **ruling, approval=hall.caller.approval)
    prize = hall.paymaster.post("prizes/1/holds/manager/", **ruling, approval=hall.manager.approval)
    assert (prize["amount_cents"], prize["holds"]) == (50_00, [])
    assert hall.manager.get("pots/loonie/")["balance_cents"] == 2_001_30


def test_a_disallowed_share_goes_to_the_other_qualifier_even_one_already_paid(hall):
    hall.open()
    win_the_loonie(hall, True, False)
    hall.paymaster.post("prizes/1/pay/")
    hall.manager.post("prizes/2/holds/manager/", allow=False, reason="Not theirs.")
    assert [(each["status"], each["amount_cents"]) for each in hall.paymaster.get("prizes/")] == [
        ("paid", 75_00),
        ("owed", 25_00),
        ("owed", 50_00),
    ]


def test_only_the_paymaster_and_manager_see_a_winner_and_each_viewing_is_logged(hall):
    a_big_prize(hall)
    hall.paymaster.post("prizes/1/holds/fro/", **FRO_CLEAR)
    for person in (hall.runner, hall.chairperson, hall.auditor):
        with refused() as refusal:
            person.post("prizes/1/winner/")
        assert refusal.status == 403
    for person in (hall.paymaster, hall.manager):
        assert person.post("prizes/1/winner/")["name"] == "Winner Name"
    viewings = AuditEntry.objects.filter(action="winner.viewed").order_by("number")
    assert [(each.actor.username, each.facts) for each in viewings] == [
        ("paymaster", {"prize": 1}),
        ("manager", {"prize": 1}),
    ]
    for address in ("/payouts/1/", "/payouts/1/slip/"):
        assert "Winner Name" not in hall.paymaster.client.get(address).text


def test_details_are_purged_once_the_prize_has_been_settled_long_enough(hall):
    def kept_after(days):
        hall.stay_in_use(days)
        erase_old_winners()
        return tables_that_mention("Winner Name") + tables_that_mention("F-77")

    hall.set_rules(winner_details_days=30)
    a_big_prize(hall)
    hall.paymaster.post("prizes/1/holds/fro/", **WITHHOLD)
    assert kept_after(40) == ["WinnerDetails"] * 2
    hall.paymaster.post("prizes/1/pay/")
    assert kept_after(40)
    hall.paymaster.post("prizes/1/remit/", transfer_reference="EFT 1")
    assert kept_after(29)
    assert kept_after(2) == []
    with refused("no_details"):
        hall.paymaster.post("prizes/1/winner/")
