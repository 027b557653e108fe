from django.urls import include, path

from puzzles.sheets.views import check

app_name = "puzzles"
urlpatterns = [
    path("check/", check, name="check"),
    path("puzzles/", include("puzzles.play.urls")),
    path("puzzles/sheets/", include("puzzles.worksheets.urls")),
    path("daily/", include("puzzles.daily.urls")),
]
