from django.urls import path

from puzzles.sheets.views import check

app_name = "puzzles"
urlpatterns = [path("check/", check, name="check")]
