import io

from pypdf import PdfReader

from core.audit.models import AuditEntry
from core.jobs.running import run_due_jobs
from reports.pack import pack_files
from tests.reports.night import count_and_close, sell_and_play
from tests.support.prizes import set_prize


def words_of(pdf):
    return " ".join(" ".join(p.extract_text() for p in PdfReader(io.BytesIO(pdf)).pages).split())


def download(hall):
    return hall.auditor.client.get(f"/api/v1/{hall.at('pack.pdf')}").content


def test_the_pack_is_a_draft_until_the_close_and_then_never_changes(hall):
    sell_and_play(hall)
    draft = words_of(download(hall))
    assert "Do not sign" in draft and "Cashier (not counted)" in draft
    assert "$338.00" not in draft

    count_and_close(hall)
    run_due_jobs()
    saved, head = download(hall), AuditEntry.objects.get(action="session.closed")
    for expected in [
        "6 ON Regular Book $8.00 $96.00 $0.00 -$8.00 $88.00",
        "Cashier Till R000001 R000006 6 $158.00 -$12.00 $146.00",
        "Runner Floor 1 $20.00 $0.00 $20.00",
        "Wrong key. $12.00",
        "Cashier Manager Ill. $8.00",
        "Cashier $200.00 $0.00 $0.00 $338.00 $333.00 -$5.00",
        "Runner Share The Wealth S1: 1–20 50 30 0 20 0 $0.00",
        "Cheque, by Manager $40.00",
        "Owed $150.00",
        "Loonie $0.00 $13.00 $87.00 -$100.00 $0.00 $0.00 $0.00",
        "1, 16, 31, 46, 9, 61",
        "8 was really 9",
        "A <fuse> blew.",
        head.hash,
        "Manager: Manager Date Chairperson: Chairperson Date",
    ]:
        assert expected.replace("S1:", f"S{hall.session['id']}:") in words_of(saved)

    pages = len(PdfReader(io.BytesIO(saved)).pages)
    assert f"Page 1 of {pages}" in words_of(saved)

    hall.wait(60)
    hall.paymaster.post("prizes/2/pay/", method="cheque", cheque_number=7)
    assert download(hall) == saved
    again = words_of(pack_files(hall.session["id"], "pdf")[0])
    assert "Owed $150.00" in again and "Loonie: won, slip 2. " in again
    assert "pack.pdf" in hall.auditor.client.get(f"/tonight/{hall.session['id']}/summary/").text


def test_goods_handed_over_are_not_listed_as_cash(hall):
    set_prize("mini-1", kind="merchandise", merchandise="Turkey", amount_cents=60_00)
    hall.open()
    hall.start("Mini 1")
    hall.win_part()
    hall.paymaster.post("prizes/1/pay/", merchandise=True)

    pack = words_of(download(hall))
    assert "Goods, by Paymaster $60.00" in pack and "Paid in goods $60.00" in pack
