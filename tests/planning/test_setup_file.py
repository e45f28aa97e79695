import json
from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile

from planning.services.setup_file import export_setup
from planning.setup_file.contents import MAX_BYTES
from progressives.selectors.pots import get_pot
from progressives.services.pots import save_pot
from sessions.models import Charity, ClosedDay, SessionType, SpecialEvent
from sessions.services.charities import assign_charity
from tests.alberta.set_up import APPROVED, FACE_ONE
from tests.planning.programs import change_game, game_in
from tests.support.deals import LUCKY_LOON
from tests.support.hall import MONDAY
from tests.support.raffles import ACE
from tests.turbo.play import Turbo


def upload(manager, content):
    file = SimpleUploadedFile("set-up.json", content)
    return manager.client.post("/api/v1/set-up-file/", {"file": file})


def test_a_set_up_moves_to_an_empty_installation_and_comes_out_the_same(
    hall, installation, tmp_path
):
    hall.manager.post("patterns/", name="Café", drawing={"grids": ["XX..." + "." * 20]})
    change_game(hall, "Lightning", parts=[{"pattern": "Café", "prize": {"amount_cents": 10_00}}])
    terms = {"later_price_cents": 1_00, "needs": [{"product": "lightning", "quantity": 2}]}
    tax = {"tax_bp": 13_00, "tax_changes": [{"starts_on": "2199-01-01", "rate_bp": 15_00}]}
    hall.manager.post("products/", name="Dauber", kind="goods", barcode="01234565", **terms, **tax)
    hall.manager.post("closed-days/", date="2199-12-25", reason="Christmas")
    event = {"session_type": "evening", "name": "Gala", "starts_at": "20:00"}
    hall.manager.post("special-events/", date="2199-12-31", **event)
    hall.manager.post("cancellations/", date="2199-12-30", session_type="evening", reason="Snow")
    hall.manager.patch("house-rules/", divide_by="face")
    Turbo(hall)
    hall.close()
    hall.manager.post("braille-cards/", number=7, numbers=FACE_ONE)
    hall.manager.post("pots/loonie/approvals/", **APPROVED | {"approved_on": "2020-01-01"})
    hall.manager.post("pots/turbo_challenge/approvals/", **APPROVED | {"approved_on": "2020-01-01"})
    band = hall.manager.post("charities/", name="Band", licence_number="M-1")
    turn = {"session_type": "evening", "starts_on": "2026-01-05", "every_weeks": 2}
    hall.manager.post("charities/weekly-roster/", charity_id=band["id"], **turn)
    hall.manager.post("charities/sharing/", month="2026-06-01", method="ontario_pooling")
    hall.manager.post("charities/shares/", month="2026-01-01", share_bp=45_00)
    hall.manager.post("perms/generate/", name="In no program", count=3, dual=True)
    seal = {"event": "sell_out", "steps": [{"pot": "loonie", "step_cents": 25_00}]}
    hall.manager.post("ticket-types/", name="Petit Trésor", **LUCKY_LOON, **seal)
    hall.manager.post("raffles/", **ACE)
    hall.manager.post("printers/", name="Till", address="/dev/usb/lp0")
    hall.manager.put("hall-details/", **hall.manager.get("hall-details/") | {"address": "1 Main"})
    ClosedDay.objects.create(date="2020-12-25")
    evening = SessionType.objects.get(code="evening")
    SpecialEvent.objects.create(
        date="2020-12-31", session_type=evening, name="Old", starts_at="20:00"
    )
    assign_charity(
        actor=None,
        session_type="evening",
        business_date=date(2199, 12, 31),
        charity_id=Charity.objects.get().id,
        volunteers=["A volunteer"],
    )
    # A pot's new count leaves a mistake in the program, which must not strand the file.
    save_pot(actor=None, plan=get_pot("letter-x").plan.model_copy(update={"base_count": 7}))
    file, again = tmp_path / "hall.json", tmp_path / "again.json"
    file.write_bytes(hall.manager.client.get("/api/v1/set-up-file/export/").content)
    installation.run("import_setup", str(file))
    installation.run("export_setup", str(again))
    assert again.read_bytes() == file.read_bytes()
    held = json.loads(file.read_bytes())
    assert [name for name, section in held.items() if not section] == []
    assert [len(held[name]) for name in ("perms", "closed_days", "special_events")] == [3, 2, 2]


def test_an_import_undoes_later_edits_and_spares_the_open_session_and_the_pots(hall):
    earlier = export_setup()
    hall.manager.post("products/", name="Extra")
    hall.manager.post("session-types/", name="Dawn", days=["monday"])
    hall.manager.post("closed-days/", date=str(MONDAY.replace(day=9)))
    hall.manager.delete("policies/courtesy/")
    change_game(hall, "Lightning", colour="white")
    hall.open()
    hall.play("Page 3")
    assert upload(hall.manager, earlier.decode().encode("utf-16")).status_code == 200
    assert export_setup() == earlier
    assert hall.listed("Lightning")["colour"] == "white"
    assert hall.manager.get("pots/letter-x/")["balance_cents"] == 100_00


def test_a_session_that_was_held_is_kept_beside_the_files_of_the_same_name(hall):
    content = export_setup().replace(b'"evening"', b'"night"')
    hall.open()
    assert upload(hall.manager, content).status_code == 200
    names = {each["code"]: each["name"] for each in hall.manager.get("session-types/")}
    assert (names["evening"], names["night"]) == ("Evening (old)", "Evening")


def edited(change):
    def spoil(content):
        document = json.loads(content)
        document["policies"] = []  # An early section, whose change must be undone.
        change(document)
        return json.dumps(document).encode()

    return spoil


SPOILT = {
    "not a set-up file": lambda _: b"name,price\nBook,8",
    "such as a backup": lambda _: b"PK\x03\x04",
    "Choose one that": lambda _: b"[" * 100_000,
    "cut short at line": lambda content: content[:2_000],
    "gives “version” twice": lambda content: content.replace(b"{", b'{"version": 1,', 1),
    "at most 60 MB": lambda _: b" " * (MAX_BYTES + 1),
    "version 2, from a newer": edited(lambda d: d.update(version=2)),
    "section “tombola”": edited(lambda d: d.update(tombola=[])),
    "lacks its section “week”": edited(lambda d: d.pop("week")),
    "for a hall in Alberta": edited(lambda d: d["hall"].update(jurisdiction="alberta")),
    "is there twice": edited(lambda d: d["products"].append(d["products"][0])),
    "In price lists, no. 1, prices, bonanza: Enter a whole number": edited(
        lambda d: d["price_lists"][0]["prices_cents"].update(bonanza="8.00")
    ),
    "have been altered": edited(lambda d: d["perms"][0]["faces"].pop()),
    "cannot be read": edited(lambda d: d["perms"][0]["faces"].append("9:ff")),
    "In programs: Bonanza: A pre-call is": edited(
        lambda d: game_in(d["programs"][0], "Bonanza").update(wild_ball=3)
    ),
}


def test_a_bad_file_is_refused_whole_with_its_cause(hall):
    good = export_setup()
    for cause, spoil in SPOILT.items():
        answer = upload(hall.manager, spoil(good))
        assert answer.status_code in (400, 413), cause
        assert cause in answer.json()["error"]["message"]
    assert export_setup() == good


def test_a_stray_byte_is_refused_and_never_garbles_a_name(hall):
    hall.manager.post("charities/", name="Légion", licence_number="M-1")
    good = export_setup()
    answer = upload(hall.manager, good.replace(b"M-1", b"M\x96-1"))
    line = good[: good.index(b"M-1")].count(b"\n") + 1
    assert f"damaged letter on line {line}," in answer.json()["error"]["message"]
    assert upload(hall.manager, good.decode().encode("utf-8-sig")).status_code == 200
    assert [each.name for each in Charity.objects.all()] == ["Légion"]
