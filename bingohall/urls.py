from django.urls import path

from floor.live.health import healthz
from hall.web import api, pages
from hall.web.discovery import import_from_every_app
from hall.web.failures import server_error

import_from_every_app("api")
import_from_every_app("views")

urlpatterns = [path("healthz", healthz), *api.urlpatterns(), *pages.urlpatterns()]
handler500 = server_error
