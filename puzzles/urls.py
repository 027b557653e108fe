from django.urls import include, path

from puzzles.sheets.views import check

app_name = "puzzles"
urlpatterns = [
    path("check/", check, name="check"),
    path("daily/", include("puzzles.daily.urls")),
]
