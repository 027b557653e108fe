from django.urls import include, path

app_name = "schools"
urlpatterns = [
    path("", include("schools.staff.urls")),
    path("", include("schools.cards.urls")),
    path("", include("schools.leagues.urls")),
    path("", include("schools.homework.urls")),
    path("", include("schools.lessons.urls")),
    path("schools/<int:school_id>/", include("schools.classes.urls")),
    path("schools/<int:school_id>/", include("schools.imports.urls")),
    path("schools/<int:school_id>/", include("schools.progress.urls")),
    path("schools/<int:school_id>/", include("schools.retention.urls")),
    path("schools/<int:school_id>/", include("schools.records.urls")),
    path("schools/<int:school_id>/", include("schools.settings.urls")),
    path("schools/<int:school_id>/", include("schools.years.urls")),
]
