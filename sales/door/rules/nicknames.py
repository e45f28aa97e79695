"""These rules say which given names may be one person's. Names are in small, unaccented letters."""

from functools import cache, lru_cache

from nicknames import NickNamer

# The library knows English names only. These are the French ones, each with its short forms
# and the English name that its bearer may go by.
_FRENCH = {
    "alexandre": "alex alexander sacha",
    "andre": "dede andy andrew",
    "antoine": "toine tony anthony",
    "benoit": "ben",
    "bernadette": "berna bernie",
    "catherine": "cath catou cathou",
    "christophe": "chris christopher",
    "danielle": "dani dany",
    "denis": "denny",
    "dominique": "dom domi doum",
    "edouard": "ed eddy eddie edward",
    "elisabeth": "babette lise lisette liz beth betty",
    "emmanuel": "manu",
    "emmanuelle": "manu emma",
    "etienne": "steve steven stephen",
    "francine": "fran",
    "francois": "franck frank francis",
    "francoise": "fanchon fanfan fran frances",
    "frederic": "fred fredo freddy",
    "gabriel": "gab gaby",
    "gabrielle": "gab gaby",
    "genevieve": "gen ginette",
    "georges": "jojo geo",
    "gerard": "gege gerry",
    "guillaume": "gui will bill william",
    "henri": "riton hank",
    "isabelle": "isa zabou",
    "jacqueline": "jacquie jackie",
    "jacques": "jacquot jacot jack jim james",
    "jean": "jeannot john johnny",
    "jeanne": "jeannette jeannine",
    "joseph": "jos jojo joe",
    "josephine": "fifine josee",
    "laurent": "lolo larry lawrence",
    "louis": "loulou lou",
    "louise": "loulou louison louisette",
    "lucien": "lulu",
    "madeleine": "mado madelon",
    "marguerite": "margot margo maggie margaret",
    "marie": "manon mariette mary",
    "mathieu": "mat matt matthew",
    "maurice": "momo moe",
    "maxime": "max",
    "michel": "mich michou mike michael",
    "micheline": "mimi michou",
    "monique": "momo",
    "nathalie": "nat nath",
    "nicolas": "nico nick",
    "olivier": "oli ollie",
    "philippe": "phil philou",
    "pierre": "pierrot pete peter",
    "raymond": "ray",
    "rejean": "reg reggie",
    "sebastien": "seb bastien",
    "stephane": "steph steve",
    "suzanne": "suzon suzette suzie sue",
    "sylvain": "sly",
    "therese": "tess terry theresa",
    "veronique": "vero veronica",
}
_MORE_ENGLISH = {
    "robert": "bert bertie",
    "sean": "shawn shaun",
    "shawn": "shaun",
    "william": "liam",
}
# The library lists these, though they are short for William.
_MISTAKES = {("bill", "robert"), ("billy", "robert")}


@cache
def _english() -> NickNamer:
    return NickNamer()


@lru_cache(maxsize=4096)
def full_forms(name: str) -> frozenset[str]:
    """Return the names that this one may be short for."""
    ours = {full for full, short in (_FRENCH | _MORE_ENGLISH).items() if name in short.split()}
    found = ours | _english().canonicals_of(name)
    return frozenset(full for full in found if not {(name, full), (full, name)} & _MISTAKES)


def are_forms_of_one_name(one: str, other: str) -> bool:
    """Say whether one is short for the other, as Bob for Robert, or both for a longer name."""
    ours, theirs = full_forms(one), full_forms(other)
    longest = max(len(one), len(other))
    return one in theirs or other in ours or any(len(full) > longest for full in ours & theirs)
