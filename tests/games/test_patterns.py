from games.models import Part, Pattern, Program
from games.selectors.paper import pattern_ways
from tests.support.hall import refused

CORNER = {"grids": ["X" + "." * 24]}


def test_a_hall_draws_redraws_and_removes_its_own(hall):
    address = f"patterns/{hall.manager.post('patterns/', name='Dot', drawing=CORNER)['id']}/"
    hall.manager.put(address, name="Any Dot", drawing={**CORNER, "turn": True})
    assert pattern_ways(["Any Dot"]) == {"Any Dot": (1, 1 << 4, 1 << 24, 1 << 20)}
    assert hall.caller.get(f"{address}odds/", calls=1)["fraction"] == "4/75"
    hall.manager.delete(address)
    with refused("not_found"):
        hall.manager.get(address)


def test_the_library_is_fixed_and_its_names_are_taken(hall):
    one_line = Pattern.objects.get(name="One Line")
    with refused("library_pattern"):
        hall.manager.put(f"patterns/{one_line.id}/", name="One Line", drawing=CORNER)
    with refused("bad_input"):
        hall.manager.post("patterns/", name="one  line", drawing=CORNER)
    assert hall.manager.post("patterns/library/") == {"added": 0}


def test_a_pattern_in_a_program_keeps_its_name_and_an_open_session_keeps_its_ways(hall):
    address = f"patterns/{hall.manager.post('patterns/', name='Dot', drawing=CORNER)['id']}/"
    for program in Program.objects.all():
        for game in program.games:
            game["parts"][0]["pattern"] = "Dot"
        program.save()
    hall.open()
    with refused("in_use"):
        hall.manager.put(address, name="Spot", drawing=CORNER)
    with refused("in_use"):
        hall.manager.delete(address)
    hall.manager.put(address, name="Dot", drawing={**CORNER, "slide": True})
    assert {tuple(part.ways) for part in Part.objects.filter(pattern="Dot")} == {(1,)}


def test_a_preview_names_the_pattern_that_it_repeats(hall):
    drawing = {"grids": ["." * 20 + "XXXXX"], "slide": True}
    preview = hall.auditor.post("patterns/preview/", drawing=drawing)
    assert (len(preview["ways"]), preview["fewest_numbers"]) == (5, 4)
    assert preview["same_as"] == "Any Row"
