from django.urls import include, path

from schools.leagues.views import joining, organising, teams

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
    path("schools/", organising.schools, name="league_schools"),
    path("schools/link/", organising.make_link, name="school_link"),
    path("schools/limit/", organising.set_limit, name="entry_limit"),
    path("schools/send/", organising.send_again, name="send_invitations"),
    path("schools/remind/", organising.remind, name="remind_schools"),
    path("schools/<int:school_id>/remove/", organising.remove_school, name="remove_school"),
    path("invitations/<int:invitation_id>/withdraw/", organising.withdraw, name="uninvite"),
    path("announcements/", organising.announcements_page, name="announcements"),
    path("announcements/<int:announcement_id>/remove/", organising.take_down, name="take_down"),
]
urlpatterns = [
    path("schools/<int:school_id>/leagues/", teams.leagues, name="leagues"),
    path("schools/<int:school_id>/leagues/<slug:league_id>/", include(_school_in_league)),
    path("leagues/<slug:league_id>/organise/", include(_organise)),
    path("schools/league-invitation/<slug:token>/", joining.join, name="join_league"),
]
