"""The screens' typeface, for PDFs."""

from functools import cache
from importlib.resources import files

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont


@cache
def load_fonts(*names: str) -> None:
    for name in names:
        registerFont(TTFont(name, str(files("fontpkg_barlow") / "files" / f"{name}.ttf")))
