from django.urls import path

from games import server_clock
from games.guide import views as guide
from games.practice import views as practice
from games.review import views as review
from games.views import away, play

app_name = "games"
urlpatterns = [
    path("game/<slug:game_id>/", play.game, name="game"),
    path("game/<slug:game_id>/hint/", practice.hint, name="hint"),
    path("game/<slug:game_id>/review/", review.review, name="review"),
    path("practice/", practice.practice, name="practice"),
    path("try/", practice.trial, name="trial"),
    path("server-clock/", server_clock.confirm, name="server_clock"),
    path("away/", away.away, name="away"),
    path("rules/", guide.rules, name="rules"),
]
