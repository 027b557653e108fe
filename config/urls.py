from django.contrib import admin
from django.urls import include, path

from accounts.access import public
from config.health import healthz
from notifications.views import unsubscribe

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("schools.urls")),
    path("", include("leagues.urls")),
    path("", include("disputes.urls")),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    # Short, because it has to fit in a mail header.
    path("u/<slug:token>", public(unsubscribe), name="unsubscribe"),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
