from hall.models import AuditEntry, RememberedAnswer
from tests.support.hall import refused

DAY_SECONDS = 24 * 60 * 60


def test_staff_check_a_name_until_the_exclusion_ends(hall):
    def found(name):
        return [person["name"] for person in hall.cashier.get("exclusions/", name=name)]

    hall.manager.post("exclusions/", name="Zoé O'Test", ground="self", until="2027-03-01")
    barred = hall.manager.post("exclusions/", name="Sample Name", ground="hall")
    with refused("bad_input"):
        hall.manager.post("exclusions/", name="Past", ground="hall", until="2027-02-28")
    assert found("otest zoe") == ["Zoé O'Test"]
    page = hall.runner.client.get("/door/").text
    assert "March 1, 2009" in page and "Sample Name" in page
    assert "Self-excluded" not in page
    hall.wait(DAY_SECONDS)
    assert found("") == ["Sample Name"]
    hall.manager.post(f"exclusions/{barred['id']}/end/", reason="Lifted for Sample NAME")
    assert found("") == []
    kept = str([*AuditEntry.objects.values("facts"), *RememberedAnswer.objects.values("answer")])
    assert "sample name" not in kept.lower() and "Lifted for … …" in kept


def test_a_misspelt_name_still_finds_an_excluded_person(hall):
    hall.manager.post("exclusions/", name="Catherine Example", ground="self")
    found = [hall.cashier.get("exclusions/", name=name) for name in ("Katherine Exampel", "Karl")]
    assert list(map(len, found)) == [1, 0]
