import os
import tempfile

os.environ.setdefault("BINGOHALL_DATA_DIR", tempfile.mkdtemp(prefix="bingohall-tests-"))

from bingohall.settings import *  # noqa: F403
from bingohall.settings import INSTALLED_APPS

INSTALLED_APPS = ["tests.support", *INSTALLED_APPS]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
