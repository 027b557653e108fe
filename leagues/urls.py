from django.urls import include, path

app_name = "leagues"
urlpatterns = [
    path("", include("leagues.matches.urls")),
    path("", include("leagues.teams.urls")),
    path("", include("leagues.season.urls")),
]
