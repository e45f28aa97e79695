import io

from django.test import Client
from pypdf import PdfReader

from core.pdf.fonts import typeface
from core.pdf.lettering import width_of
from tests.reports.test_pack import download, words_of

NAMES = ("Stó:lō Tłı̨chǫ", "ᓀᐦᐃᔭᐍᐏᐣ", "ਗੁਰਪ੍ਰੀਤ ਸਿੰਘ", "华人会 華人會")


def fonts_in(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return {
        font.get_object()["/BaseFont"].rpartition("+")[2]
        for page in pages
        for font in page["/Resources"]["/Font"].values()
    }


def test_names_in_any_script_are_kept_in_every_pdf(hall):
    assert not [each for each in fonts_in(Client().get("/guide.pdf").content) if "Kurinto" in each]
    name = " ".join(NAMES)
    hall.manager.put("hall-details/", **hall.manager.get("hall-details/") | {"name": name})
    book = hall.manager.get("products/")[0]
    hall.manager.put(f"products/{book['code']}/", **book | {"name": name})
    hall.manager.post("policies/", title=name, text=f"<b>{name} 한국 محمد علي, " * 50 + "华" * 900)
    hall.open()
    hall.cashier.post(hall.at("sales/"), items={book["code"]: 1}, total_cents=8_00)

    report = hall.auditor.client.get("/api/v1/reports/sales.pdf").content
    for pdf in (report, download(hall), Client().get("/guide.pdf").content):
        assert all(words_of(pdf).count(each) >= 2 for each in NAMES)
        assert len(pdf) < 400_000


def test_punjabi_is_shaped():
    """The virama and the letter after it become one mark under the first, which takes no room."""
    font = typeface("Barlow-Regular").name
    assert width_of("ਪ੍ਰ", font, 10) == width_of("ਪ", font, 10) < width_of("ਪਰ", font, 10)
