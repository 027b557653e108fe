"""Who has which of `accounts.roles` through a team or a league."""

from accounts.roles import Role

FOUND_IN = {
    Role.ORGANISER: """
        games_organisation_staff JOIN leagues_league USING (organisation_id) WHERE user_id = {user}
    """,
}
