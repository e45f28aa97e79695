"""This module builds the installer from the staged runtime and this checkout."""

import shutil
import tomllib
from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from installer.runtime import BUILD, ROOT, compile_all, pip_install, run, staged_runtime

SOURCES = Path(__file__).parent
ICONS = {"hall.ico": ("B", "#ffc933"), "practice.ico": ("P", "#7dd3c0")}
BALLS = {"B": "#1769e0", "I": "#d92638", "N": "#8a4fdf", "G": "#0f8549", "O": "#f59b0b"}
NIGHT = "#17143a"


def own_version() -> str:
    return str(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"])


def _ball(letter: str, colour: str) -> Image.Image:
    ball = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(ball)
    pen.ellipse((4, 4, 252, 252), colour)
    pen.ellipse((48, 48, 208, 208), "white")
    font = ImageFont.truetype(str(files("fontpkg_barlow") / "files" / "Barlow-Bold.ttf"), 140)
    pen.text((130, 178), letter, NIGHT, font, anchor="ms")
    return ball


def _side_picture() -> Image.Image:
    """Draw the wizard's picture at twice its size, for a screen that is scaled up."""
    picture = Image.new("RGB", (328, 628), NIGHT)
    for place, (letter, colour) in enumerate(BALLS.items()):
        ball = _ball(letter, colour).resize((128, 128))
        picture.paste(ball, (60 + 80 * (place % 2), 34 + 108 * place), ball)
    return picture


def stage() -> dict[str, Path]:
    """Return the folders that the installer is made of."""
    runtime, hall, extras = staged_runtime(), BUILD / "hall", BUILD / "extras"
    for folder in (hall, extras):
        shutil.rmtree(folder, ignore_errors=True)
    pip_install(hall, ROOT)
    shutil.rmtree(hall / "bin")
    for record in hall.glob("*.dist-info/direct_url.json"):  # It names this checkout's folder.
        record.unlink()
    compile_all(hall)
    extras.mkdir()
    for name, (letter, colour) in ICONS.items():
        _ball(letter, colour).save(extras / name)
    _side_picture().save(extras / "side.bmp")
    (extras / "bingohall.cmd").write_text((SOURCES / "bingohall.cmd").read_text(), newline="\r\n")
    return {"RUNTIME": runtime, "HALL": hall, "EXTRAS": extras}


def pack(folders: dict[str, Path], output: Path, version: str, *, compressed: bool) -> None:
    output.parent.mkdir(exist_ok=True)
    compression = "SetCompressor /SOLID lzma" if compressed else "SetCompress off"
    terms = {**folders, "OUTPUT": output, "VERSION": version, "COMPRESSION": compression}
    defined = [f"-D{name}={value}" for name, value in terms.items()]
    run("makensis", "-V2", "-WX", *defined, SOURCES / "setup.nsi")


def main() -> None:
    output = ROOT / "dist" / "BingoHallSetup.exe"
    pack(stage(), output, own_version(), compressed=True)
    print(f"Built {output.relative_to(ROOT)}: {output.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
