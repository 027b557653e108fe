from django.urls import path

from leagues.teams import views

urlpatterns = [
    path("teams/", views.my_teams, name="teams"),
    path("teams/join/<slug:token>/", views.join_by_link, name="join_team"),
    path("teams/<int:team_id>/", views.team, name="team"),
    path("teams/<int:team_id>/<slug:action>/", views.change, name="change_team"),
]
