"""This module loads the screens' typeface for PDFs, and wider ones for the letters it lacks."""

import io
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import uharfbuzz
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

# The first has most of the world's alphabets. The others have Chinese, Japanese and Korean.
_WIDER = ("KurintoSans", "KurintoSansSC", "KurintoSansTC", "KurintoSansJP", "KurintoSansKR")


@dataclass(frozen=True)
class Typeface:
    name: str
    letters: frozenset[str]
    shaper: uharfbuzz.Font


@cache
def typeface(name: str) -> Typeface:
    """Load a typeface when it is first needed. A PDF embeds only the letters that it uses."""
    if name.startswith("Barlow"):
        folder = files("fontpkg_barlow") / "files"
    else:
        folder = files("weblate_fonts") / "static/weblate_fonts/kurinto/ttf"
    content = (folder / f"{name}.ttf").read_bytes()
    registerFont(TTFont(name, io.BytesIO(content)))
    face = uharfbuzz.Face(uharfbuzz.Blob(content))
    return Typeface(name, frozenset(map(chr, face.unicodes)), uharfbuzz.Font(face))


def load_fonts(*names: str) -> None:
    for name in names:
        typeface(name)


def wider_typeface(letter: str, *, like: str) -> Typeface:
    """Return the first wider typeface that has the letter, in the weight of the one named."""
    weight = "Bd" if like.endswith("Bold") else "Rg"
    faces = (typeface(f"{family}-{weight}") for family in _WIDER)
    return next(
        (face for face in faces if letter in face.letters), typeface(f"{_WIDER[0]}-{weight}")
    )
