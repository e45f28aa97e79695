from demo.samples.programs import PROGRAMS
from hall.models import Staff
from planning.selectors.programs import review
from progressives.models import Pot


def tonight(hall):
    return hall.manager.client.get("/tonight/dashboard/").text


def test_the_sample_programs_draw_no_warning(hall):
    assert [review(plan).findings for plan in PROGRAMS] == [[], []]


def test_a_hall_that_could_not_close_a_session_is_told_so(hall):
    warning = "No session can be closed"
    assert warning not in tonight(hall)
    Staff.objects.filter(username="chairperson").update(is_active=False)
    # One person cannot give both signatures.
    Staff.objects.filter(username="manager").update(roles=["manager", "chairperson"])
    assert warning in tonight(hall)
    assert warning in hall.manager.client.get("/first-steps/").text


def test_a_pot_edit_that_breaks_a_program_is_flagged(hall):
    assert "has a mistake" not in tonight(hall)
    plan = Pot.objects.get(code="loonie").plan.model_dump(mode="json")
    regular = hall.manager.get("programs/regular/")
    hall.manager.put("pots/loonie/", **plan | {"at_cap": "stop"})
    for game in regular["games"]:
        for part in game["parts"]:
            part["must_go"] = False
    del regular["code"]
    hall.manager.put("programs/regular/", **regular)
    hall.manager.put("pots/loonie/", **plan)
    assert "Late Night has a mistake. The Loonie pot has no MUST GO part" in tonight(hall)
