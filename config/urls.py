from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("schools.urls")),
    path("", include("leagues.urls")),
    path("", include("disputes.urls")),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("admin/", admin.site.urls),
]
