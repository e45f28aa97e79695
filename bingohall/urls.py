"""This module gathers every app's routes and pages into Django's list of addresses."""

from django.urls import path

from core.discovery import import_from_every_app
from core.web import api
from core.web.failures import server_error
from floor.live.health import healthz
from hall.web import pages

import_from_every_app("api")
import_from_every_app("views")

urlpatterns = [path("healthz", healthz), *api.urlpatterns(), *pages.urlpatterns()]
handler500 = server_error
