"""This check lets only a small, whole JPEG through to the monitors."""

from io import BytesIO

from core.errors import BadInput, TooLarge

MOST_BYTES = 128 * 1024
LONGEST_SIDE = 800


def require_jpeg(content: bytes) -> None:
    # Imported at first use, so that a hall with no camera never loads it.
    from PIL.JpegImagePlugin import JpegImageFile

    if len(content) > MOST_BYTES:
        raise TooLarge("too_large", f"A picture may be at most {MOST_BYTES // 1024} KB.")
    try:
        with JpegImageFile(BytesIO(content)) as image:
            if max(image.size) > LONGEST_SIDE:
                raise TooLarge(
                    "too_large", f"A picture may be at most {LONGEST_SIDE} pixels a side."
                )
            image.draft("L", (1, 1))  # It is still read to its end, but at an eighth of its size.
            image.load()
    except (OSError, SyntaxError, ValueError) as error:
        raise BadInput.at("jpeg", "That is not a whole JPEG picture.") from error
