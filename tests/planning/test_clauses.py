from hall.provinces.clauses import BLANK
from reports.guide.chapters import the_guide
from tests.links.program.programs import add_linked_game
from tests.links.support import join_a_link
from tests.reports.test_guide import rows_in
from tests.support.hall import refused


def test_suggested_wording_covers_every_clause_once_its_blanks_are_filled(alberta):
    clauses = alberta.manager.get("required-clauses/")
    to_write = [each for each in clauses if each["status"] == "to_write"]
    assert not any(each["text"] for each in clauses)  # The sample promises players nothing.
    assert len(rows_in("Required clauses")) == len(clauses) - len(to_write)
    for clause in to_write:
        address, title, text = f"policies/{clause['key']}/", clause["title"], clause["suggestion"]
        if BLANK in text:
            with refused("bad_input"):
                alberta.manager.put(address, title=title, text=text)
        alberta.manager.put(address, title=title, text=text.replace(BLANK, "six"))
    assert [row[1] for row in rows_in("Required clauses")] == [each["number"] for each in clauses]
    printed = {chapter.title for chapter in the_guide().chapters}
    assert {title for each in clauses for title in each["chapters"]} <= printed


def test_a_guide_stops_denying_a_linked_game_once_the_hall_plays_one(alberta):
    denial = "This hall has never joined a satellite game."
    alberta.manager.put("policies/clause-2-1-1-j/", title="The linked game", text=denial)
    link = join_a_link()
    assert denial in repr(the_guide())
    add_linked_game(alberta, link)
    assert denial not in repr(the_guide())
    assert "The guide leaves this out" in alberta.manager.client.get("/policies/").text
    [row] = [row for row in rows_in("Required clauses") if row[1] == "2.1.1 j"]
    assert row[2] == "Linked games"

    [clause] = [e for e in alberta.manager.get("required-clauses/") if e["number"] == "2.1.1 j"]
    alberta.manager.put(f"policies/{clause['key']}/", title=clause["title"], text="It is at nine.")
    assert "It is at nine." in repr(the_guide())
    alberta.manager.post(f"links/{link.id}/leave/")
    guide = repr(the_guide())
    assert (denial in guide, "It is at nine." in guide) == (True, False)


def test_first_steps_ask_for_real_approvals_and_wait_for_a_lapsed_one(alberta):
    def pots_step():
        checklist = alberta.manager.get("first-steps/")
        [step] = [each for each in checklist["steps"] if each["key"] == "pots"]
        return checklist["ready"], step["detail"].split(".")[0]

    assert pots_step() == (True, "The sample's approvals are examples")
    settings = alberta.manager.get("pots/letter-x/")["settings"]
    alberta.manager.put("pots/letter-x/", **settings | {"base_count": 9})
    assert pots_step() == (False, "Record the approval of Letter X")
