from django.urls import path

from lobby.open_play import views

urlpatterns = [
    path("", views.play, name="play"),
    path("leagues/<slug:league_id>/", views.enter_league, name="enter_league"),
    path("<slug:token>/", views.waiting, name="waiting"),
    path("<slug:token>/go-on/", views.go_on, name="go_on"),
    path("<slug:token>/computer/", views.computer, name="computer_meanwhile"),
    path("<slug:token>/withdraw/", views.withdraw, name="withdraw"),
]
