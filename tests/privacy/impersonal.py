"""Models that say nothing about a person, each with its fields that can hold text."""

IMPERSONAL = {
    "accounts.SetupToken": "digest",
    "auth.Group": "name",
    "auth.Group_permissions": "",
    "auth.Permission": "name codename",
    "contenttypes.ContentType": "app_label model",
    "core.Change": "topic",
    "disputes.Case_clues": "",
    "disputes.Rewind": "",
    "games.Calendar": "time_zone weekdays",
    "games.DayOff": "reason",
    "games.Game": "id blocked_words origin stopped_for counts_as_verdict counts_as_ending",
    "games.Organisation": "",
    "games.Pulse": "",
    "games.Result": "",
    "games.Sweep": "",
    "leagues.Division": "",
    "leagues.DrawCheck": "",
    "leagues.Fixture": "",
    "leagues.League_schools": "",
    "leagues.MatchGame": "",
    "leagues.Matchday": "",
    "leagues.Seed": "",
    "leagues.Stage": "",
    "lobby.OpenGame": "",
    "notifications.Pulse": "name detail",
    "privacy.Operator": "name contact hosting backups",  # Given in order to be published.
    "puzzles.DailySecret": "code",
    "schools.ErasureWarning": "",
    "schools.Homework": "",
    "schools.Import": "token new_class_ids",
    "schools.LeagueSchool": "",
    "schools.Lesson": "",
    "schools.Pairing": "",
    "schools.PastYear": "",
    "schools.Retention": "",
    "schools.School": "name blocked_words",
    "schools.SchoolClass": "name",
}

# Libraries make these, and the site's settings leave them empty.
UNUSED = {
    "account.EmailConfirmation",
    "sessions.Session",
    "socialaccount.SocialApp",
    "socialaccount.SocialToken",
}
