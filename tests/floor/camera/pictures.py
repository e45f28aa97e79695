from base64 import b64encode
from io import BytesIO

from PIL import Image


def picture(shade, side=32, kind="JPEG"):
    content = BytesIO()
    Image.new("L", (side, side), shade).save(content, kind)
    return content.getvalue()


def sent(jpeg, sender="console"):
    return {"jpeg": b64encode(jpeg).decode(), "sender": sender}
