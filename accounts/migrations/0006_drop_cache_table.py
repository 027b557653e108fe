from django.db import migrations


class Migration(migrations.Migration):
    """Limits move out of the database cache, which held nothing else."""

    dependencies = [("accounts", "0005_session_key_digests")]

    operations = [
        migrations.RunSQL("DROP TABLE IF EXISTS cache", migrations.RunSQL.noop),
    ]
