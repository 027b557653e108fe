from django.contrib import admin
from django.urls import path

from accounts.access import no_pupils, public, signed_in
from moderation import places
from moderation.views import acting
from moderation.views.reporting import report_from

for_staff = admin.site.admin_view

app_name = "moderation"
urlpatterns = [
    path("report/player/<str:username>/", no_pupils(report_from(places.player)), name="player"),
    path("report/team/<int:team_id>/", no_pupils(report_from(places.team)), name="team"),
    path("report/challenge/<slug:token>/", public(report_from(places.challenge)), name="challenge"),
    path("report/game/<slug:game_id>/", signed_in(report_from(places.game)), name="game"),
    path("report/league/<slug:league_id>/", signed_in(report_from(places.league)), name="league"),
    path(
        "report/listed/<slug:league_id>/",
        no_pupils(report_from(places.listed_league)),
        name="listed",
    ),
    path("report/public/<slug:token>/", public(report_from(places.public_league)), name="public"),
    path("admin/rename/<slug:kind>/<slug:pk>/", for_staff(acting.rename), name="rename"),
    path("admin/keep-name/<slug:kind>/<slug:pk>/", for_staff(acting.keep), name="keep"),
    path("admin/suspend/<slug:pk>/", for_staff(acting.suspend), name="suspend"),
    path("admin/restore/<slug:pk>/", for_staff(acting.restore), name="restore"),
    path("admin/erase/<slug:pk>/", for_staff(acting.erase), name="erase"),
    path("admin/remove-two-factor/<slug:pk>/", for_staff(acting.remove_factor), name="factor"),
]
