from django.urls import include, path

from schools.leagues import views

_school = [
    path("", views.leagues, name="leagues"),
    path("<slug:league_id>/", views.school_teams, name="league_teams"),
    path("<slug:league_id>/classes/<int:class_id>/", views.class_teams, name="class_teams"),
    path("<slug:league_id>/start-again/", views.start_again, name="teams_again"),
    path("<slug:league_id>/invite/", views.invite, name="invite_school"),
]
urlpatterns = [
    path("schools/<int:school_id>/leagues/", include(_school)),
    path("schools/league-invitation/<slug:token>/", views.join, name="join_league"),
]
