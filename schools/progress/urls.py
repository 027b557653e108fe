from django.urls import path

from schools.progress import downloads, views

urlpatterns = [
    path("classes/<int:class_id>/progress/", views.class_progress, name="class_progress"),
    *(
        path(
            f"classes/<int:class_id>/{sheet}.<slug:extension>",
            downloads.class_progress,
            {"sheet": sheet},
            name=f"export_{sheet}",
        )
        for sheet in ("progress", "homework")
    ),
    path("pupils/<int:pupil_id>/progress/", views.pupil_progress, name="pupil_progress"),
    path("pupils/<int:pupil_id>/games/<slug:game_id>/", views.review, name="review"),
]
