from django.urls import path

from lobby.classmates import views

urlpatterns = [
    path("classmates/", views.challenge, name="challenge_classmate"),
    path("classmates/<int:offer_id>/yes/", views.accept, name="accept_classmate"),
    path("classmates/<int:offer_id>/no/", views.drop, name="drop_classmate"),
    path(
        "schools/<int:school_id>/classes/<int:class_id>/challenges/",
        views.allow,
        name="allow_classmates",
    ),
]
