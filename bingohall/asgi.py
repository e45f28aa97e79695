import gc
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bingohall.settings")
django.setup()

from bingohall.routing import make_application  # noqa: E402
from floor.live.loops import registered_steps  # noqa: E402

application = make_application(registered_steps())

# What is loaded by now lives for ever. A collector that walked it would stall a ball.
gc.freeze()
