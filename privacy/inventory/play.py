"""What playing leaves behind."""

from django.utils.translation import gettext_lazy as _

from privacy.inventory.shapes import About, Holding, Table

OPTIONS = """variant leading_zero instant_win three_strikes repeat_loses_turn replay_draws by_hand
    casual own_pace turn_days turn_minutes"""

GAMES = Holding(
    about=About.EVERYONE,
    title=_("Games"),
    what=_(
        "Who played whom and when, the secrets, each guess and clue, the result, and a side's"
        " private notes. For an adult, any days marked as away."
    ),
    why=_("To run the game and its clock, and to let its players look back at it."),
    who=_(
        "The players, but notes are for their own side. A pupil's teachers, once the game is over."
        " Those who can open a league can watch its games, without secrets or notes. Signed-in"
        " adults can see another adult's totals."
    ),
    how_long=_(
        "For good, because a game is the other side's too. When a player is erased, their notes"
        " go and “Former player” takes the place of their name."
    ),
    left_out=_(
        "A secret that its reader could not see in the game. A pupil's file has no codes or notes"
        " from a game that is not over."
    ),
    tables=(
        Table(
            "games.Member",
            whose="user",
            exported="user",
            workings="game side left_at",
            erasure_keeps="",
        ),
        Table(
            "games.Side",
            whose="spokesperson",
            exported="spokesperson team_name secret pad_marks pad_notes",
            workings="""game seat computer_level next_turn_number is_queued is_awaited owes
                owed_since clock_number extra_time standstills runs_out_at deadline deadline_moves
                remind_at reminded kept_waiting last_acted_at pad_authors""",
            erasure_keeps="team_name secret standstills",
        ),
        Table(
            "games.Turn",
            whose="made_by counted_by",
            exported="guess made_by made_at counted_by bulls cows",
            workings="game seat number lost corrected_bulls corrected_cows struck_at",
            erasure_keeps="guess made_at bulls cows",
        ),
        Table("games.AwayDay", whose="user", exported="user day"),
    ),
)

REVIEWS = Holding(
    about=About.EVERYONE,
    title=_("How well they played"),
    what=_(
        "Figures worked out from each finished game: how good the guesses were, how many missed"
        " a clue, and how many counts were wrong."
    ),
    why=_(
        "To help a player improve, and a teacher to help them. A teacher can have them choose a"
        " pupil's partner, or a smaller game."
    ),
    who=_("The game's players, and a pupil's teachers."),
    how_long=_("As long as the game, and with no name once the player is erased."),
    tables=(
        Table(
            "games.Review",
            whose="side__member__user",
            exported="accuracy guesses_made clues_ignored counts_made miscounts",
            workings="side analysis",
            erasure_keeps="analysis accuracy guesses_made clues_ignored counts_made miscounts",
        ),
    ),
)

TEAMS = Holding(
    about=About.EVERYONE,
    title=_("Teams and leagues"),
    what=_(
        "The teams, matches and leagues that a person is in, was in or was invited to. What they"
        " said to their team in a game, the guesses they suggested, and their votes. Pupils can"
        " say only set phrases."
    ),
    why=_("To play as a team, and to keep league tables."),
    who=_(
        "Talk and votes are for the team, and a pupil's teachers can download them. A league's"
        " members and organisers see its teams and results, and so does anyone with its public"
        " link, if it has one. That link never names a pupil or a school."
    ),
    how_long=_(
        "Until the person is erased. Team names, results and suggested guesses then stay, with no"
        " player's name."
    ),
    tables=(
        Table("leagues.Membership", whose="user", exported="team user joined_at"),
        Table("leagues.Departure", whose="user", exported="user team league"),
        Table(
            "leagues.Team",
            whose="captain spokesperson unconfirmed_namer",
            exported="name captain spokesperson unconfirmed_namer",
            workings="name_key managed_by join_token created_at disbanded_at",
            erasure_keeps="name name_key managed_by join_token",
        ),
        Table(
            "leagues.TeamInvitation",
            whose="user invited_by",
            exported="team user invited_by created_at declined_at",
            workings="is_open",
        ),
        Table(
            "leagues.Match",
            whose="first_player second_player",
            exported="first_player second_player game_count state",
            workings=f"""id {OPTIONS} calendar organisation blocked_words presets_only origin
                extra_games first_team second_team started_at closed_at first_won second_won
                extra_games_needed winner finished_at""",
            erasure_keeps="id blocked_words origin game_count state",
        ),
        Table(
            "leagues.Entry",
            whose="player",
            exported="player",
            workings="""league division team school lesson withdrawn_at dropped_out lot
                cannot_come""",
            erasure_keeps="lesson",
        ),
        Table(
            "leagues.Message",
            whose="author",
            exported="author phrase text sent_at",
            workings="side",
        ),
        Table(
            "leagues.Suggestion",
            whose="author",
            exported="author code",
            workings="side number",
            erasure_keeps="code",
        ),
        Table("leagues.Vote", whose="voter", exported="voter suggestion"),
    ),
)

DISPUTES = Holding(
    about=About.EVERYONE,
    title=_("Disputes and reports"),
    what=_(
        "Who questioned a clue or reported a game, what each side said, and the ruling. Pupils"
        " choose from set sentences."
    ),
    why=_("To put a miscount right, and to deal with unfair or unkind play."),
    who=_(
        "The game's players and its referees: the school's teachers, the league's organisers or"
        " the site's adjudicators. The administrator can open any case. Only a pupil's own"
        " teachers and classmates see their name in it."
    ),
    how_long=_("As long as the game. When a player is erased, their name and what they typed go."),
    tables=(
        Table(
            "disputes.Case",
            whose="opened_by",
            exported="opened_by opened_at",
            workings="""game kind organisation seat has_miscount decision upheld is_unheard
                closed_at""",
            erasure_keeps="opened_at",
        ),
        Table(
            "disputes.Statement",
            whose="author",
            exported="author preset text made_at",
            workings="case seat",
            erasure_keeps="preset made_at",
        ),
    ),
)

CHALLENGES = Holding(
    about=About.EVERYONE,
    title=_("Challenges"),
    what=_(
        "Who challenged whom, with the email address if one was typed in place of a username."
        " Whom a person has blocked. A pupil can challenge only a classmate, with no link or"
        " address, and only if a teacher allows it."
    ),
    why=_("To start games, and to keep unwanted challenges away."),
    who=_(
        "Both people, and anyone given the challenge's link. A block is shown only to its maker."
    ),
    how_long=_(
        "Until either person deletes their account. The challenge then stays, with no name,"
        " address or secret, so that its link can say what became of it. So an address"
        " that has no account stays as long as the challenger's account does."
    ),
    left_out=_("Who has blocked you, and the secret in a challenge that has not been taken up."),
    tables=(
        Table(
            "lobby.Challenge",
            whose="challenger invitee email",
            exported="challenger invitee email created_at state",
            withheld="secret",
            workings=f"""{OPTIONS} token first_move game_count team invited_team presets_only
                is_listed rematch_of expires_at shown_until game""",
            erasure_keeps="token created_at",
        ),
        Table("lobby.Block", whose="blocker blocked", exported="blocker", withheld="blocked"),
    ),
)
