from django.urls import path

from puzzles.daily import views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("carry-over/", views.carry_over, name="daily_carry_over"),
    path("forget/", views.forget, name="daily_forget"),
    path("<slug:day>/", views.result, name="daily_result"),
]
