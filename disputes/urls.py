from django.urls import path

from disputes.views import players, referees

app_name = "disputes"
urlpatterns = [
    path("game/<slug:game_id>/cases/", players.record, name="record"),
    path("cases/", referees.queue, name="queue"),
    path("cases/proven/", referees.rule_on_proven, name="rule_on_proven"),
    path("cases/<int:case_id>/", referees.case, name="case"),
]
