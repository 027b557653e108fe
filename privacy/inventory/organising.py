"""What running a school, a league or the site leaves behind."""

from django.utils.translation import gettext_lazy as _

from privacy.inventory.play import OPTIONS
from privacy.inventory.shapes import About, Holding, Table

SCHOOLS = Holding(
    about=About.ADULTS,
    title=_("Teaching"),
    what=_(
        "Where a person teaches, whether as a lead, and the invitations that they made. A log of"
        " who imported, exported or erased pupils, printed cards or changed the teachers. The log"
        " names no child."
    ),
    why=_("To decide who may see a school's pupils, and to account for what was done."),
    who=_(
        "Colleagues and the administrator see who teaches there. The school's leads read the log."
    ),
    how_long=_(
        "Until they leave the school or it closes. An invitation works for %(teacher_invitation)s."
        " The log stays, without the name of anyone who deletes their account."
    ),
    tables=(
        Table("schools.Post", whose="user", exported="school user is_lead"),
        Table(
            "schools.Invitation",
            whose="invited_by",
            exported="school invited_by expires_at",
            workings="token",
        ),
        Table(
            "schools.SchoolLogLine",
            whose="by teacher",
            exported="school act at by teacher",
            workings="school_class pupils",
            erasure_keeps="act at",
        ),
    ),
)

LEAGUES = Holding(
    about=About.ADULTS,
    title=_("Organising leagues"),
    what=_(
        "Who organises a league, their announcements, and a log of their decisions with reasons."
        " The log also shows who joined or left a team. The names and addresses of invited schools."
    ),
    why=_("To run the league, and to show its members that it is run fairly."),
    who=_(
        "Organisers, and the teachers of the league's schools. A reason given by a teacher is read"
        " only at their own school."
    ),
    how_long=_(
        "An invitation, until the season closes or %(league_invitation)s after its link expires."
        " Announcements, until their author deletes their account. The log stays with the league."
        " Anyone erased is a “Former player” in it, and an erased pupil's name is taken out of"
        " reasons and announcements too."
    ),
    tables=(
        Table("games.Organisation_staff", whose="user", exported="user", workings="organisation"),
        Table(
            "leagues.League",
            whose="unconfirmed_namer",
            exported="unconfirmed_namer name",
            workings=f"""id {OPTIONS} kind state created_at paused_at follows organisation calendar
                host host_calendar teams_per_school game_count cycles first_day last_day rhythm
                opening_time closing_time has_closing_dates opens_by_itself finals_day
                finals_turn_minutes expected_teams is_listed has_strangers
                join_token public_token feed_token
                next_digest_at""",
            erasure_keeps="id name join_token public_token feed_token",
        ),
        Table(
            "leagues.LogLine",
            whose="by leaving joining",
            exported="league act at by reason leaving joining",
            workings="school detail matchday fixture entry",
            erasure_keeps="act at reason detail",
        ),
        Table("schools.Announcement", whose="by", exported="league by at text"),
        Table(
            "schools.LeagueInvitation",
            whose="sent_by email",
            exported="league name email state sent_at sent_by",
            workings="token expires_at school times_sent",
            erasure_keeps="token name email state sent_at",
        ),
    ),
)

REFEREES = Holding(
    about=About.ADULTS,
    title=_("Refereeing"),
    what=_("A referee's rulings and reasons, and each time that they opened a case's evidence."),
    why=_("Evidence shows live secrets, so every look at it is recorded."),
    who=_("The game's players read the ruling. Its referees and the administrator see the rest."),
    how_long=_("As long as the game, and with no name once the referee deletes their account."),
    tables=(
        Table(
            "disputes.Ruling",
            whose="made_by",
            exported="decision made_by made_at reason",
            workings="case number authority is_replaced",
            erasure_keeps="decision made_at reason",
        ),
        Table(
            "disputes.Viewing",
            whose="referee",
            exported="case referee opened_at",
            erasure_keeps="opened_at",
        ),
    ),
)

STAFF = Holding(
    about=About.ADULTS,
    title=_("Running the site"),
    what=_("The rights of the site's staff, and a log of what they changed in its admin pages."),
    why=_("To account for what was done."),
    who=_("The site's staff."),
    how_long=_(
        "Rights, until they are taken away. The log stays, without the name of anyone erased."
    ),
    left_out=_("What a line of the log was about, which may be someone else."),
    tables=(
        Table("accounts.User_groups", whose="user", exported="user group"),
        Table("accounts.User_user_permissions", whose="user", exported="user permission"),
        Table(
            "admin.LogEntry",
            whose="user",
            exported="user action_time action_flag content_type",
            withheld="object_id object_repr change_message",
            erasure_keeps="action_time action_flag object_id object_repr change_message",
        ),
    ),
)

MODERATION = Holding(
    about=About.EVERYONE,
    title=_("Reports and the administrator's actions"),
    what=_(
        "That a name was reported, with a preset reason, but not who reported it. Who renamed,"
        " suspended, restored or erased an account, when and why, and the name that it had."
    ),
    why=_("To keep abuse off the site, and to account for what was done about it."),
    who=_("The site's staff who look after accounts. They see a pupil only by their alias."),
    how_long=_(
        "A report, until it is dealt with. The record stays. Erasing an account takes its names"
        " and its reasons off the record, except the reason for erasing it."
    ),
    tables=(
        Table(
            "moderation.NameReport",
            whose="user",
            exported="user why at",
            workings="team league school",
        ),
        Table(
            "moderation.Action",
            whose="user by",
            exported="user by act at reason old_name",
            workings="team league school",
            # The words are of what they did to others, and of their erasure.
            erasure_keeps="act at reason old_name",
        ),
    ),
)
