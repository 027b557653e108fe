from django.urls import path

from puzzles.play import views

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("crack/<slug:variant>/<int:level>/<int:number>/", views.crack, name="crack"),
    path("wrong-clue/<slug:variant>/<int:level>/<int:number>/", views.miscount, name="wrong-clue"),
    path("count/<slug:variant>/<int:number>/", views.count, name="count"),
]
