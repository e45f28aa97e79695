"""Case and accents never matter in a search."""

from games.models import Perm
from games.selectors.paper import perm_named
from tests.support.players import new_player


def test_accounts_are_found_by_name(hall):
    emile = new_player(hall, name="Émile CÔTÉ", paired=False)
    zoe = new_player(hall, name="Zoe O’Cœur", paired=False)

    def found(typed):
        page = hall.cashier.client.get("/accounts/", {"name": typed}).text
        return [each for each in (emile, zoe) if each.code in page]

    for typed in ("cote", "CÔTÉ", "côté, émile", "Co\u0302te\u0301"):
        assert found(typed) == [emile]
    for typed in ("ZOÉ", "o'coeur"):
        assert found(typed) == [zoe]
    assert found("emile zoe") == []


def test_the_audit_trail_is_searched_by_words_and_by_people(hall):
    clerk = hall.hire("clerk", "manager")
    hall.manager.patch(f"staff/{clerk.staff.id}/", name="Hélène")
    for name in ("LÉGION des Sœurs", "Legion Two", "Le\u0301gion Three", "Громада"):
        clerk.post("charities/", name=name, licence_number="L1")

    def found(text):
        asked = {"text": text, "action": "charity.saved"}
        return hall.manager.client.get("/reports/audit-trail/", asked).text.count("number L1")

    assert [found(text) for text in ("legion", "Légion", "LÉGION")] == [3, 3, 3]
    assert [found(text) for text in ("soeurs", "громада", "HELENE", "leg.on")] == [1, 1, 4, 0]


def test_a_perm_is_found_by_its_name(hall):
    perm = Perm.objects.first()
    Perm.objects.filter(id=perm.id).update(name="Étoile")
    assert perm_named("etoile") == perm_named("ÉTOILE") == perm
    Perm.objects.filter(id=perm.id).update(name=perm.name)
