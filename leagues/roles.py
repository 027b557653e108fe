"""Who has which of `accounts.roles` through a team or a league."""

from accounts.roles import Role

FOUND_IN = {
    Role.ORGANISER: """
        games_organisation_staff JOIN leagues_league USING (organisation_id) WHERE user_id = {user}
    """,
    Role.IN_A_TEAM: "leagues_membership WHERE user_id = {user}",
    Role.IN_A_LEAGUE: """
        leagues_entry WHERE player_id = {user}
        UNION ALL SELECT 1 FROM leagues_membership JOIN leagues_entry USING (team_id)
        WHERE user_id = {user}
    """,
}
