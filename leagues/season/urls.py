from django.urls import URLPattern, URLResolver, include, path

from leagues.exports import views as exports
from leagues.season.views import fixtures, stages, teams, whole_league
from leagues.setup import joining
from leagues.setup import views as setup
from leagues.spectators import views as spectators
from leagues.tables import views as tables
from leagues.watching import views as watching

_fixture = [
    path("", tables.fixture, name="fixture"),
    path("watch/", watching.watch, name="watch"),
    path("award/", fixtures.award, name="award"),
    path("paper/", fixtures.paper, name="paper"),
    path("undo/", fixtures.undo, name="undo"),
    path("postpone/", fixtures.postpone, name="postpone"),
    path("extend/", fixtures.extend, name="extend"),
]
_matchday = [
    path("open/", fixtures.open_matchday, name="open_matchday"),
    path("postpone/", fixtures.postpone_matchday, name="postpone_matchday"),
    path("extend/", fixtures.extend_matchday, name="extend_matchday"),
    path("end/", fixtures.end_matchday, name="end_matchday"),
    path("redraw/", stages.redraw, name="redraw"),
]
_entry = [
    path("", tables.entry, name="entry"),
    path("substitute/", teams.substitute, name="substitute"),
    path("spokesperson/", teams.spokesperson, name="spokesperson"),
    path("rename/", teams.rename, name="rename_entry"),
    path("withdraw/", teams.withdraw, name="withdraw"),
    path("reinstate/", teams.reinstate, name="reinstate"),
    path("admit/", teams.admit, name="admit"),
    path("attendance/", stages.attendance, name="attendance"),
    path("remove/", setup.remove_entry, name="remove_entry"),
]
_setup = [
    path("rules/", setup.rules, name="rules"),
    path("teams/", setup.entries, name="entries"),
    path("dates/", setup.dates, name="dates"),
    path("preview/", setup.preview, name="preview"),
    path("format/", setup.choose_format, name="format"),
    path("divisions/", setup.divisions, name="divisions"),
    path("propose/", setup.propose, name="propose"),
    path("publish/", setup.publish, name="publish"),
    path("delete/", setup.delete, name="delete_draft"),
]
_league: list[URLPattern | URLResolver] = [
    path("", tables.table, name="table"),
    path("cross-table/", tables.cross, name="cross"),
    path("schools-table/", tables.school_table, name="school_table"),
    path("bracket/", tables.bracket, name="bracket"),
    path("fixtures/", tables.fixtures, name="fixtures"),
    path("fixtures/<int:fixture_id>/", include(_fixture)),
    path("matchdays/<int:number>/", include(_matchday)),
    path("teams/<int:entry_id>/", include(_entry)),
    path("set-up/", include(_setup)),
    path("entered/", joining.entered, name="entered"),
    path("leave/", joining.leave, name="leave"),
    path("organise/", whole_league.dashboard, name="dashboard"),
    path("qualifiers/", stages.qualifiers, name="qualifiers"),
    path("settings/knockout/", stages.knockout, name="knockout"),
    path("log/", whole_league.log, name="log"),
    path("settings/", whole_league.settings, name="settings"),
    path("settings/<slug:what>/", whole_league.toggle_setting, name="toggle_setting"),
    path("rename/", whole_league.rename, name="rename"),
    path("pause/", whole_league.pause, name="pause"),
    path("resume/", whole_league.resume, name="resume"),
    path("last-day/", whole_league.last_day, name="last_day"),
    path("breaks/add/", whole_league.close_days, name="close_days"),
    path("breaks/remove/", whole_league.reopen_days, name="reopen_days"),
    path("organisers/add/", whole_league.add_organiser, name="add_organiser"),
    path("organisers/<int:user_id>/remove/", whole_league.drop_organiser, name="drop_organiser"),
    path("close/", whole_league.close_season, name="close_season"),
    path("reopen/", whole_league.reopen_season, name="reopen_season"),
    path("next-season/", setup.next_season, name="next_season"),
    path("projector/", spectators.projector, name="projector"),
    path("print/fixtures/", exports.printed_fixtures, name="printed_fixtures"),
    path("print/certificates/", exports.certificates, name="certificates"),
    path("<slug:what>.csv", exports.spreadsheet, name="spreadsheet"),
]
_public = [
    path("", spectators.public_table, name="public_table"),
    path("cross-table/", spectators.public_cross, name="public_cross"),
    path("bracket/", spectators.public_bracket, name="public_bracket"),
    path("fixtures/", spectators.public_fixtures, name="public_fixtures"),
    path("fixtures/<int:fixture_id>/watch/", watching.public_watch, name="public_watch"),
    path("projector/", spectators.public_projector, name="public_projector"),
]
_leagues: list[URLPattern | URLResolver] = [
    path("", setup.my_leagues, name="leagues"),
    path("new/", setup.new, name="new_league"),
    path("enter/<slug:token>/", joining.enter, name="enter"),
    path("public/<slug:token>/", include(_public)),
    path("feed/<slug:token>.ics", exports.feed, name="feed"),
    path("feed/<slug:token>/<int:entry_id>.ics", exports.feed, name="team_feed"),
    path("<slug:league_id>/", include(_league)),
]
urlpatterns = [path("leagues/", include(_leagues))]
