from django.urls import include, path

from lobby.ratings.views import leaderboard
from lobby.views import challenges, home, players

app_name = "lobby"
urlpatterns = [
    path("", home.home, name="home"),
    path("challenge/", challenges.new_challenge, name="challenge"),
    path("challenge/<slug:token>/", challenges.invitation, name="invitation"),
    path("challenge/<slug:token>/decline/", challenges.decline, name="decline"),
    path("challenge/<slug:token>/cancel/", challenges.cancel, name="cancel"),
    path("play/", include("lobby.open_play.urls")),
    path("", include("lobby.classmates.urls")),
    path("record/", players.my_record, name="record"),
    path("leaderboard/", leaderboard, name="leaderboard"),
    path("players/<str:username>/", players.player, name="player"),
    path("blocked/", players.blocks, name="blocks"),
]
