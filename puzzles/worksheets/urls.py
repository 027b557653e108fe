from django.urls import path

from puzzles.worksheets import views

urlpatterns = [
    path("", views.choose, name="sheets"),
    path("print/", views.print_sheets, name="print_sheets"),
]
