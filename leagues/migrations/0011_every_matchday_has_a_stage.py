from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0010_one_round_robin_each")]

    operations = [
        migrations.AlterField(
            model_name="matchday",
            name="stage",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="matchdays", to="leagues.stage"
            ),
        ),
    ]
