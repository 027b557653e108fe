from django.urls import path

from schools.homework.views import for_pupils, for_teachers

OF_A_CLASS = "schools/<int:school_id>/classes/<int:class_id>/homework/"
ONE = "schools/<int:school_id>/homework/<int:homework_id>/"

urlpatterns = [
    path(OF_A_CLASS, for_teachers.class_homework, name="class_homework"),
    path(f"{OF_A_CLASS}new/", for_teachers.set_homework, name="set_homework"),
    path(ONE, for_teachers.homework, name="homework"),
    path(f"{ONE}give/", for_teachers.give, name="give_homework"),
    path(f"{ONE}withdraw/", for_teachers.withdraw, name="withdraw_homework"),
    path(f"{ONE}put-back/", for_teachers.put_back, name="put_back_homework"),
    path(f"{ONE}pupils/<int:pupil_id>/", for_teachers.pupils_work, name="pupils_work"),
    path("homework/<int:homework_id>/next/", for_pupils.carry_on, name="do_homework"),
    path("homework/puzzles/<int:piece_id>/", for_pupils.puzzle, name="homework_puzzle"),
]
