from django.urls import path

from schools.settings import views

urlpatterns = [
    path("settings/", views.settings, name="settings"),
    path("holidays/", views.holidays, name="holidays"),
    path("holidays/today/", views.close_today, name="close_today"),
    path("holidays/reopen/", views.reopen, name="reopen"),
]
