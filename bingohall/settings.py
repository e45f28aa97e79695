"""These settings come from the environment. A hall's own choices are in its database."""

import re
import zoneinfo
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import environ

from bingohall import data_folder

env = environ.Env()


def count_from(name: str, default: int) -> int:
    text = env.str(name, "") or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise SystemExit(f"{name} is {text!r}. Set it to a whole number, such as {default}.")
    return int(text)


def url_from(name: str, *schemes: str) -> str:
    url: str = env.str(name, "")
    if url and url.partition("://")[0] not in schemes:
        raise SystemExit(
            f"{name} must start with {schemes[0]}://. An embedded hall leaves it unset."
        )
    return url


def label_from(name: str) -> str:
    label: str = env.str(name, "").lower().removesuffix(".local")
    if not re.fullmatch(r"([a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?)?", label):
        raise SystemExit(f"{name} must be up to 40 letters, digits and hyphens, or off.")
    return label


PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and docs/guides/ in this package; a checkout, beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = data_folder.open_folder(env.str("BINGOHALL_DATA_DIR", ""))
SECRET_KEY = env.str("BINGOHALL_SECRET_KEY", "") or data_folder.secret_key(DATA_DIR)
DATABASE_URL = url_from("DATABASE_URL", "postgres", "postgresql")
REDIS_URL = url_from("REDIS_URL", "redis", "rediss", "unix")

# A browser keeps cookies by host and not by port, so the practice hall needs a name of its own.
PRACTICE = env.bool("BINGOHALL_PRACTICE", False)
SESSION_COOKIE_NAME = "practice_sessionid" if PRACTICE else "sessionid"

DEBUG = env.bool("BINGOHALL_DEBUG", False)
# With no list, the server finds the hall's own names as it runs, and answers to those alone.
HOST_NAMES = env.list("BINGOHALL_ALLOWED_HOSTS", default=[])
ANY_HOST = "*" in HOST_NAMES
# A health check or a browser on this PC must get in, whatever names the hall has.
ALLOWED_HOSTS = [*(HOST_NAMES or ["*"]), "127.0.0.1", "localhost"]
IN_CONTAINER = env.bool("BINGOHALL_IN_CONTAINER", False)
NETWORK_NAME = label_from("BINGOHALL_NETWORK_NAME")
HTTPS_PORT = count_from("BINGOHALL_HTTPS_PORT", 8443) if env.str("BINGOHALL_HTTPS_PORT", "") else 0
# A host opens its port for links on this address, or else on the server's own.
LINK_HOST = env.str("BINGOHALL_LINK_HOST", "")
CSRF_TRUSTED_ORIGINS = env.list("BINGOHALL_TRUSTED_ORIGINS", default=[])

# These are for a hall whose HTTPS ends at a proxy.
# The server believes X-Forwarded-* only from these addresses.
TRUSTED_PROXIES = env.list("BINGOHALL_TRUSTED_PROXIES", default=[]) or ["127.0.0.1", "::1"]
HTTPS = env.bool("BINGOHALL_HTTPS", False)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# On plain HTTP a browser ignores this header, and logs an error for it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

MAX_SOCKETS = count_from("BINGOHALL_MAX_SOCKETS", 2000)
WEB_THREADS = count_from("BINGOHALL_WEB_THREADS", 8)
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
MAX_UPLOAD_BYTES = count_from("BINGOHALL_MAX_UPLOAD_MB", 500) * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 5

# Highest first: an app imports only those after it.
HALL_APPS = [
    "bingohall",
    "demo",
    "reports",
    "planning",
    "accounting",
    "turbo",
    "links",
    "devices",
    "floor",
    "tickets",
    "verification",
    "progressives",
    "refunds",
    "sales",
    "games",
    "sessions",
    "ledger",
    "hall",
    "core",
]
# What programs know of links: see games/selectors/linking.py.
LINK_PLANS = "links.program.selectors.link_plans"
# The games that take the stage from apps above the floor: see floor/stage/side_games.py.
STAGED_GAMES = ["turbo.side_game.Turbo", "links.live.staged_game.LinkedGames"]
# What the till knows of raffles and break-opens: see sales/till/ticket_counter.py.
TICKET_COUNTER = "tickets.till_counter.TillCounter"
# What a game's play knows of links between halls: see games/linking.py.
LINKING = "links.play.linking.Links"
INSTALLED_APPS = [
    *HALL_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "bingohall.https.sign_ins.SignInsBegunOnHttps",
    "django.middleware.common.CommonMiddleware",
    "hall.web.sockets_allowed.NamesOwnSockets",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "hall.staff.known_stations.RemembersStations",
    "hall.web.middleware.ClosedByDefault",
]

# The content security policy lets the hall frame its own pages, as it does to print them.
X_FRAME_OPTIONS = "SAMEORIGIN"
SILENCED_SYSTEM_CHECKS = ["security.W019"]

ROOT_URLCONF = "bingohall.urls"
ASGI_APPLICATION = "bingohall.asgi.application"
AUTH_USER_MODEL = "hall.Staff"
AUTHENTICATION_BACKENDS = ["hall.staff.sign_ins.StaffBackend"]
SESSION_ENGINE = "hall.staff.sign_ins"
LOGIN_URL = "/sign-in/"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "hall.web.pages.hall_context",
            ],
        },
    }
]

if DATABASE_URL:
    DATABASES = {"default": {**env.db_url_config(DATABASE_URL), "CONN_HEALTH_CHECKS": True}}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "hall.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # secure_delete: a purged winner's details must not linger in the file's free pages.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; "
                    "PRAGMA fullfsync=ON"  # On macOS a plain flush stops at the drive's cache.
                ),
            },
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Not the "default" layer, to which Channels would subscribe every socket.
CHANNEL_LAYERS = {}
if REDIS_URL:
    CHANNEL_LAYERS["relay"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [REDIS_URL],
            # Pub/sub ignores Redis's database number, which is how two halls share a server.
            "prefix": f"bingohall{urlsplit(REDIS_URL).path}",
        },
    }

LOG_REQUESTS = env.bool("BINGOHALL_LOG_REQUESTS", False)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{app: {"level": "INFO"} for app in HALL_APPS},
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is an ordinary answer, and the relay reports a lost Redis once.
        "django.request": {"level": "ERROR"},
        "channels_redis": {"level": "CRITICAL"},
        "uvicorn.access": {"level": "INFO"},
    },
}

LANGUAGE_CODE = "en-ca"
USE_I18N = False
# Use the pinned tzdata package: an offline PC's own copy misses changes such as Alberta's.
zoneinfo.reset_tzpath([])
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("fonts", str(files("fontpkg_barlow") / "files"))]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # Browsers ask again each time, so an upgrade never mixes old and new.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'self'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.SessionAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["core.web.access.RouteAccess"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "core.web.errors.error_response",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Bingo Hall",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": "Money is in cents. Send a token as `Authorization: Bearer`.",
    "POSTPROCESSING_HOOKS": [],  # pydantic has already named the enumerations.
}
