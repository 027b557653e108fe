from django.urls import path

from leagues.matches import views

urlpatterns = [path("match/<slug:match_id>/", views.match, name="match")]
