from django.urls import include, path

from schools.cards import printing, signing_in

in_a_school = [
    path("cards/", printing.cards, name="cards"),
    path("cards/renew/", printing.renew, name="renew_cards"),
    path("classes/<int:class_id>/cards/", printing.cards, name="class_cards"),
    path("pupils/<int:pupil_id>/card/", printing.cards, name="pupil_card"),
    path("pupils/<int:pupil_id>/card/replace/", printing.replace, name="replace_card"),
]

urlpatterns = [
    path("card/", signing_in.card, name="card"),
    path("card/scan/<slug:code>/", signing_in.scan, name="scan"),
    path("card/scan/<int:pupil_id>/<slug:key>/", signing_in.square, name="square"),
    path("card/switch/", signing_in.switch_player, name="switch_player"),
    path("privacy/pupils/", signing_in.privacy, name="privacy"),
    path("schools/<int:school_id>/", include(in_a_school)),
]
