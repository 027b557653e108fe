from django.urls import path

from disputes.sheets.views import check

app_name = "disputes"
urlpatterns = [
    path("check/", check, name="check"),
]
