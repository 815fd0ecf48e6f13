"""The tables. What is queried or must add up has a column; the rest of a thing is validated JSON."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as UTC, since SQLite keeps no zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _campaign(**options: Any) -> Column[Any]:
    return Column("campaign_id", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), **options)


def _campaign_table(name: str, *columns: Any, **options: Any) -> Table:
    """`seq` is a row's number in order of insertion. It counts secret rows too, so no player ever sees it."""
    seq = Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    return Table(name, metadata, seq, _campaign(nullable=False), *columns, **options)


def _things(name: str, *columns: Any) -> Table:
    return _campaign_table(
        name,
        _required("id", Text),
        _required("name", Text),
        *columns,
        _required("format", Integer),  # the format of `details`: see `models.upgrades`
        _required("details", JSON),
        UniqueConstraint("campaign_id", "id"),
    )


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    _required("revision", BigInteger),  # raised by every write, which is also how the row is locked
    _required("guild_id", BigInteger, index=True),
    _required("name", Text),
    _required("gm_role_id", BigInteger),  # 0 is none
    _required("named_gms", JSON, server_default="[]"),  # members who are GMs without that role
    _required("table_channel_id", BigInteger, unique=True),
    _required("gm_channel_id", BigInteger),
    _required("log_channel_id", BigInteger, server_default="0"),  # for receipts; 0 is none
    _required("dm_gms", JSON),  # GMs who get whispers directly, in place of the channel
    _required("channel_gms", JSON, server_default="[]"),  # GMs for whom the channel still gets them too
    _required("overheard_by", JSON, server_default="[]"),  # players who could last read the GM channel
    _required("trusted", JSON, server_default="[]"),  # players who may, by a GM's word
    _required("gms", JSON, server_default="[]"),  # as last seen, since Discord won't list a role's members
    _required("gm_trouble", Text),  # why whispers are held
    _required("table_trouble", Text),
    _required("log_trouble", Text, server_default=""),
    _required("timezone", Text),
    _required("weekday", Integer),
    _required("minute", Integer),
    _required("advance", Text),
    _required("period", Integer),  # how many scheduled weeks have come due
    _required("granted_period", Integer),  # the latest of those that was granted
    _required("skipped_periods", JSON, server_default="[]"),  # earlier ones that still wait for the GM
    Column("last_due_at", Moment),
    Column("next_due_at", Moment, index=True),
    Column("removed_at", Moment, index=True),  # when the bot was removed from the server
    _required("rules", Text),
    _required("coin", Text),
    _required("coins", JSON, server_default="{}"),
    _required("day", Integer),
    Column("calendar", JSON(none_as_null=True)),
    _required("borrowed", JSON),
    _required("house", JSON),
    _required("parts", JSON, server_default="{}"),  # what systems keep for the campaign as a whole
)

# Picks the campaigns that have messages on hold.
IN_TROUBLE = (
    (campaigns.c.gm_trouble != "") | (campaigns.c.table_trouble != "") | (campaigns.c.log_trouble != "")
)

wizards = _things(
    "wizards",
    _required("player_id", BigInteger, index=True),
    _required("money", BigInteger),
    _required("hours", Integer),
    _required("retired", Boolean),
    CheckConstraint("money >= 0 AND hours >= 0", name="solvent"),
)
spells = _things("spells", _required("level", Integer), _required("hidden", Boolean))
items = _things("items", _required("kind", Text), Column("holder_id", Text))
teachers = _things("teachers")
wares = _things("wares")

# This table and two below keep the names that the first migration gave them.
preferences = Table(
    "seats",
    metadata,
    _campaign(primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("wizard_id", Text),  # the user's active wizard
    _required("reminders", Text, default="ping"),
    _required("active", Boolean, default=False),  # whether this is the user's active campaign
)

# One row for each wizard whom a move touches, or one with no wizard for a change to the campaign.
journal = _campaign_table(
    "journal",
    _required("move_id", Text),
    Column("wizard_id", Text),
    Column("actor_id", BigInteger),
    _required("at", Moment),
    _required("day", Integer),
    _required("verb", Text),
    _required("title", Text),  # shown only to the GM
    _required("money", BigInteger),
    _required("hours", Integer),
    Column("told", JSON(none_as_null=True)),  # what the player was told; if null, the row is hidden from them
    Column("secret", JSON(none_as_null=True)),
    # Each die is stored as its sides and its face. Release 1.0.0 kept no faces, so its lists are empty.
    Column("open_dice", JSON(none_as_null=True)),
    Column("secret_dice", JSON(none_as_null=True)),
    Column("changes", JSON(none_as_null=True)),  # the undo record, on a move's first row
    _required("undoable", Boolean),
    _required("unread", Boolean),
    Column("advance_id", Text),  # the advance that brought it
    Column("held", JSON(none_as_null=True)),  # what an advance held back for its one message and its digest
    Column("milestones", JSON(none_as_null=True)),  # what the chronicle keeps, for the GM
    Column("milestones_told", JSON(none_as_null=True)),  # and as much of that as the table was told
    Index(None, "campaign_id", "wizard_id", "seq"),
    Index(None, "campaign_id", "seq"),
)
Index(
    "ix_journal_unread",
    journal.c.campaign_id,
    journal.c.wizard_id,
    sqlite_where=journal.c.unread.is_(True),
    # The migration makes it partial on PostgreSQL too. Saying so here would load that dialect for everyone.
)
for _kept in (journal.c.milestones, journal.c.milestones_told):
    _order = journal.c.campaign_id, journal.c.day, journal.c.seq
    Index(f"ix_journal_{_kept.name}", *_order, sqlite_where=_kept.is_not(None))

# An advance is made in many short transactions, and its row says how far it has come.
advances = _campaign_table(
    "advances",
    _required("id", Text),
    _required("status", Text),
    _required("terms", JSON),
    _required("done", Integer),
    _required("from_day", Integer),
    _required("after_seq", BigInteger),  # its journal rows all come after this one
    UniqueConstraint("campaign_id", "id"),
    Index(None, "status", "campaign_id"),
)

requests = _campaign_table(
    "requests",
    _required("id", Text),
    _required("wizard_id", Text),
    _required("player_id", BigInteger),
    Column("teacher_id", Text),  # the wizard who is asked, if not the GM
    _required("status", Text),
    _required("move", JSON),
    _required("seal", Text),  # a digest of the terms that the player confirmed
    _required("title", Text),  # shown to the player
    _required("card", JSON),  # shown to the GM or teacher who is asked
    _required("routine", Boolean),
    _required("binding", Boolean),
    Column("answered_by", BigInteger),
    Column("raised_by", Text),  # the move that filed it
    Column("made_as", Text),  # the move that was made when it was approved
    _required("at", Moment),  # when it was asked, and once it is answered, when that was
    UniqueConstraint("campaign_id", "id"),
    Index(None, "campaign_id", "status"),
)

# The Discord messages that show open requests, so that their buttons can be removed later.
request_cards = _campaign_table(
    "request_cards",
    _required("request_id", Text),
    _required("channel_id", BigInteger),
    _required("message_id", BigInteger),
    Index(None, "campaign_id", "request_id"),
)

# Quotes, previews, pages and drafts, each stored until it expires under the token that its buttons carry.
previews = Table(
    "slips",
    metadata,
    Column("token", Text, primary_key=True),
    _campaign(index=True),
    _required("user_id", BigInteger),
    _required("kind", Text),
    _required("for_gm", Boolean),
    _required("payload", JSON),
    _required("used", Boolean),
    _required("expires_at", Moment, index=True),
)

# The files of an export that a user has handed in, until the import is answered or they expire.
export_parts = Table(
    "export_parts",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("export", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("expires_at", Moment),
    _required("label", JSON),
    _required("placing", JSON),  # the options of the command that brought it
    _required("people", Text),
    _required("content", LargeBinary),  # last, so that SQLite reads the others without it
)

# Messages that wait to be sent. A row is deleted once Discord has accepted it.
outbox = _campaign_table(
    "outbox",
    _required("route", Text),
    _required("user_id", BigInteger),  # 0 for a channel
    _required("card", JSON),
    _required("nonce", Text),
    Column("move_id", Text),
    _required("bulk", Boolean),  # true for weekly reminders, which are sent after everything else
    _required("attempts", Integer),
    Column("due_at", Moment),  # none once it is set aside
    Column("error", Text),
    Index(None, "bulk", "due_at"),
    Index(None, "campaign_id", "route", "user_id", "seq"),
    # Undo deletes rows, and a number must not be reused while its letter is still being sent.
    sqlite_autoincrement=True,
)

bot_state = Table("memos", metadata, Column("key", Text, primary_key=True), _required("value", Text))
