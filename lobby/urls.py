from django.urls import path
from django.views.generic import TemplateView

from accounts.access import public

app_name = "lobby"
urlpatterns = [path("", public(TemplateView.as_view(template_name="base.html")), name="home")]
