"""The tests' hall: in a folder of its own, whatever real hall the environment names.

With TEST_SERVED=1 the whole suite runs on a throw-away PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile

SERVED = os.environ.get("TEST_SERVED") == "1"

for name in list(os.environ):
    if name.startswith("BINGOHALL_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["BINGOHALL_DATA_DIR"] = tempfile.mkdtemp(prefix="bingohall-tests-")
atexit.register(shutil.rmtree, os.environ["BINGOHALL_DATA_DIR"], ignore_errors=True)
# No test may reach this machine's own printers.
os.environ["CUPS_SERVER"] = f"{os.environ['BINGOHALL_DATA_DIR']}/no-cups.sock"
# No server that a test starts may announce itself on the real network.
os.environ["BINGOHALL_NETWORK_NAME"] = "off"
# Playwright keeps an event loop running in the test's own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from bingohall.settings import *  # noqa: E402, F403
from bingohall.settings import DATA_DIR, DATABASES, INSTALLED_APPS, LOGGING  # noqa: E402

INSTALLED_APPS = ["tests.support", *INSTALLED_APPS]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 3600  # Or each page that a test opens would ask again for some fifty files.
LOGGING["root"]["handlers"] = []

if SERVED:
    # The port is filled in by conftest.py, once the server is up.
    DATABASES["default"].update(
        ENGINE="django.db.backends.postgresql",
        NAME="hall",
        USER="postgres",
        HOST="127.0.0.1",
        PORT=1,
        OPTIONS={},
    )
else:
    # In a file, so that the server's threads share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
