from datetime import date
from itertools import combinations, product

import pytest

from sales.door.rules.names import Match, match, names_alike

ALIKE = {
    "Robert Sample": [
        *("Robert James Sample", "Mr Robert Sample", "Bob Sample", "Dr. Bobby J. Sample Jr."),
        *("SAMPLE, Robert James", "SAMPLE ROBERT JAMES", "Sample,Rob", "Robert Sample, Jr."),
        *("R. Sample", "R.J. Sample", "RJ Sample", "James Robert Sample", "M. Robert Sample"),
        *("Robret Sampel", "Robert Sample-Jones", "Robert Jones-Sample", "Mr Sample", "Sample"),
        *('Robert "Bob" Sample', "RobertSample", "Bob James Sample III"),
    ],
    "Bob Sample": ["Rob Sample", "R. Sample", "Robret Sample", "SAMPLE, Robert James"],
    "Robert J. Sample": ["Bob James Sample"],
    "Zoé O'Test": ["ZOE OTEST", "Zoe O Test", "O’Test, Zoë Marie"],
    "Jean-François Côté": ["Jean Francois Cote", "J.-F. Côté", "JF Cote", "François Côté"],
    "Marguerite St-Pierre": ["Margot Saint-Pierre", "Mme Peggy St. Pierre"],
    "Guillaume Lebœuf": ["Bill Leboeuf", "LE BOEUF, Joseph Guillaume"],
    "Mary Ann MacDonald": ["Maryann McDonald", "Mary Mac Donald"],
    "Jan van der Berg": ["Jan Vanderberg", "VAN DER BERG, Jan"],
    "Maria Garcia Lopez": ["Maria Elena Garcia", "Maria Lopez"],
    "Catherine Example": ["Katherine Exampel", "Cathy Example"],
    "William Murphy": ["Liam Murphy"],
    "Wei Zhang": ["ZHANG Wei"],
    "Ann Senior": ["Mrs Anne Senior"],
}
UNLIKE = {
    "Robert Sample": ["Alice Sample", "Alice R. Sample", "Robert Jones", "Bill Sample", "", "?"],
    "Robert James Sample": ["Michael James Sample", "Robert James Brown"],
    "Marie-Anne Tremblay": ["Marie-Claire Tremblay", "Marie-Anne Gagnon"],
    "Mary Smith": ["Mark Smith", "Mr Jones"],
    "Anna van Dyk": ["Peter van Dyk", "Anna van Berg"],
}


def pairs(table):
    return [(name, other) for name, others in table.items() for other in others]


def test_a_name_is_found_as_an_id_shows_it():
    missed = [
        pair for pair in pairs(ALIKE) if not (names_alike(*pair) and names_alike(*pair[::-1]))
    ]
    assert missed == []


def test_relatives_and_strangers_are_left_alone():
    assert [pair for pair in pairs(UNLIKE) if names_alike(*pair) or names_alike(*pair[::-1])] == []


def test_nobody_in_a_town_of_common_names_is_taken_for_a_neighbour():
    given = ["Robert", "William", "James", "David", "Mary", "Linda", "Susan", "Pierre", "Sylvie"]
    given += ["Michael", "Richard", "John", "Joan", "Patricia", "Barbara", "Thomas", "Mark"]
    surnames = ["Smith", "Brown", "Roy", "Lee", "Tremblay", "Martin", "Wilson", "Gagnon"]
    town = [" ".join(name) for name in product(given, surnames)]
    assert [pair for pair in combinations(town, 2) if names_alike(*pair)] == []


@pytest.mark.parametrize(
    ("name", "born_on", "expected"),
    [
        ("EXAMPLE, Ed John", date(1950, 3, 7), Match.SAME),
        ("Edward Example", date(1950, 3, 7), Match.NEAR),
        ("Ed Example", date(1950, 7, 3), Match.NEAR),
        ("Ed Example", date(1956, 3, 7), Match.NEAR),
        ("Ed Example", None, Match.NEAR),
        ("Ed Example", date(1981, 11, 20), Match.NONE),
        ("Alice Example", date(1950, 3, 7), Match.NONE),
    ],
)
def test_the_date_of_birth_says_how_sure_a_match_is(name, born_on, expected):
    assert match("Ed Example", date(1950, 3, 7), name, born_on) == expected
