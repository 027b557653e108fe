from django.urls import path

from schools.lessons import views

urlpatterns = [
    path("classes/<int:class_id>/pair-up/", views.pair_up, name="pair_up"),
    path("lessons/<int:lesson_id>/", views.watch, name="lesson"),
    path("lessons/<int:lesson_id>/rulings/", views.rule_on_proven, name="rule_on_proven"),
    path("lessons/<int:lesson_id>/end/", views.end, name="end_lesson"),
    path("lessons/<int:lesson_id>/stop/", views.stop_game, name="stop_game"),
    path("score-sheets/", views.score_sheets, name="score_sheets"),
]
