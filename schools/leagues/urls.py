from django.urls import include, path

from schools.leagues.views import for_organisers, joining, teams

_school_in_league = [
    path("", teams.school_teams, name="league_teams"),
    path("pick/", teams.pick_team, name="pick_team"),
    path("teams/<int:entry_id>/", teams.change_team, name="change_team"),
    path("split/", teams.split_classes, name="split_classes"),
    path("lessons/", teams.share_lessons, name="share_lessons"),
    path("confirm/", teams.confirm_teams, name="confirm_teams"),
    path("ready/", teams.say_ready, name="say_ready"),
    path("start-again/", teams.start_again, name="teams_again"),
    path("leave/", teams.leave, name="leave_league"),
]
_organise = [
    path("schools/", for_organisers.schools, name="league_schools"),
    path("schools/link/", for_organisers.make_link, name="school_link"),
    path("schools/limit/", for_organisers.set_limit, name="entry_limit"),
    path("schools/send/", for_organisers.send_again, name="send_invitations"),
    path("schools/remind/", for_organisers.remind, name="remind_schools"),
    path("schools/<int:school_id>/remove/", for_organisers.remove_school, name="remove_school"),
    path("invitations/<int:invitation_id>/withdraw/", for_organisers.withdraw, name="uninvite"),
    path("announcements/", for_organisers.announcements_page, name="announcements"),
    path("announcements/<int:announcement_id>/remove/", for_organisers.take_down, name="take_down"),
]
urlpatterns = [
    path("schools/<int:school_id>/leagues/", teams.leagues, name="leagues"),
    path("schools/<int:school_id>/leagues/<slug:league_id>/", include(_school_in_league)),
    path("leagues/<slug:league_id>/organise/", include(_organise)),
    path("schools/league-invitation/<slug:token>/", joining.join, name="join_league"),
]
