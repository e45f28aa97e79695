from demo.samples.programs import PROGRAMS
from hall.staff.models import Staff
from planning.selectors.programs import review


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
