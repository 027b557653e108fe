from django.urls import path

from schools.progress import views

urlpatterns = [
    path("classes/<int:class_id>/progress/", views.class_progress, name="class_progress"),
    path("pupils/<int:pupil_id>/progress/", views.pupil_progress, name="pupil_progress"),
    path("pupils/<int:pupil_id>/games/<slug:game_id>/", views.review, name="review"),
]
