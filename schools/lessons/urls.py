from django.urls import include, path

from schools.lessons.views import plans, pupils, starting, watching

of_a_school = [
    path("classes/<int:class_id>/pair-up/", starting.pair_up, name="pair_up"),
    path("classes/<int:class_id>/class-game/", starting.start_class_game, name="start_class_game"),
    path("classes/<int:class_id>/race/", starting.start_race, name="start_race"),
    path("classes/<int:class_id>/plans/<int:week>/", plans.plan, name="lesson_plan"),
    path("lessons/<int:lesson_id>/", watching.watch, name="lesson"),
    path("lessons/<int:lesson_id>/pupils/", watching.racers, name="racers"),
    path("lessons/<int:lesson_id>/rulings/", watching.rule_on_proven, name="rule_on_proven"),
    path("lessons/<int:lesson_id>/end/", watching.end, name="end_lesson"),
    path("lessons/<int:lesson_id>/stop/", watching.stop_game, name="stop_game"),
    path("score-sheets/", starting.score_sheets, name="score_sheets"),
]
urlpatterns = [
    path("schools/<int:school_id>/", include(of_a_school)),
    path("lesson/", pupils.my_lesson, name="my_lesson"),
    path("lesson/race/", pupils.join_race, name="join_race"),
]
