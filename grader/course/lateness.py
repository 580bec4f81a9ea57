"""How late a submission is, and what that costs."""

from datetime import datetime, timedelta, tzinfo
from math import ceil
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from grader.course.dates import read_deadline
from grader.course.decisions import Decisions, Extension, Timing
from grader.course.settings import LatePolicy
from grader.support.errors import InputError
from grader.support.messages import Message, message

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


class Lateness(Struct, frozen=True):
    """`reason` is for the student. If it `may_be_more`, the work is known to be late, and `days` is the least."""

    days: int = 0
    reason: Message | None = None
    is_known: bool = True
    may_be_more: bool = False
    hours: int = 0

    def less(self, days: int) -> "Lateness":
        hours = max(0, self.hours - 24 * days) if self.days > days else 0
        return replace(self, days=self.days - days, hours=max(hours, self.days > days))


class Policy(Struct, frozen=True):
    """Times are kept in one zone, so that a day is a calendar day even when the clocks change."""

    settings: LatePolicy
    zone: tzinfo | None = None
    deadline: datetime | None = None

    @classmethod
    def of(cls, settings: LatePolicy) -> Self:
        zone, deadline, mistakes = None, None, []
        try:
            zone = _zone(settings.time_zone) if settings.time_zone else None
        except ValueError as cause:
            mistakes.append(f"late.time_zone {settings.time_zone!r}: {cause}")
        try:
            deadline = read_deadline(settings.deadline, zone) if settings.deadline else None
        except ValueError as cause:
            mistakes.append(f"late.deadline {settings.deadline!r}: {cause}")
        if deadline and not deadline.tzinfo and not settings.time_zone:  # this machine's zone must not change a grade
            mistakes.append('late.time_zone: a deadline needs one, such as "Asia/Seoul"')
        if mistakes:
            raise InputError("\n".join(f"In the settings, {mistake}" for mistake in mistakes))
        zone = zone or (deadline.tzinfo if deadline else None)
        return cls(settings, zone, deadline and deadline.astimezone(zone))

    def share(self, lateness: Lateness) -> float:
        """Gives the share of the full score that it costs."""
        settings = self.settings
        if settings.steps and lateness.days:
            return min(settings.cap, next((share for days, share in settings.rising_steps if lateness.days <= days), 1))
        return min(settings.cap, lateness.days * settings.penalty_per_day + lateness.hours * settings.penalty_per_hour)

    def units(self, delay: timedelta) -> int:
        """Gives the hours or the days that count of a delay that the LMS reports."""
        lateness = self.lateness(Decisions("", Timing(late_by=delay)))
        return lateness.hours if self.settings.penalty_per_hour else lateness.days

    def lateness(self, decisions: Decisions) -> Lateness:
        """The TA's count comes first, then the download's time, then the LMS's own verdict."""
        timing, extension = decisions.timing, decisions.extension
        if decisions.days_late is not None:
            return self._late_by(decisions.days_late * DAY - self._extra_time(extension))
        if timing.submitted_at and self.deadline:
            due = extension if isinstance(extension, datetime) else self.deadline + self._extra_time(extension)
            return self._timed(timing.submitted_at, due)
        has_new_deadline_alone = isinstance(extension, datetime) and not self.deadline
        if (timing.marked_late and extension) or (timing.late_by and has_new_deadline_alone):
            return Lateness(may_be_more=True)
        if timing.late_by is not None:
            return self._late_by(timing.late_by - self._extra_time(extension) - self._grace)
        if timing.marked_late and self._grace:
            return Lateness(may_be_more=True)
        if timing.marked_late:
            return Lateness(1, message("adjustment.marked-late"), may_be_more=True, hours=1)
        return Lateness(is_known=False)

    def days_by(self, timing: Timing) -> int | None:
        """The days late by the LMS's word alone, if it gives any."""
        lateness = self.lateness(Decisions("", timing))
        return lateness.days if lateness.is_known else None

    @property
    def _grace(self) -> timedelta:
        return timedelta(minutes=self.settings.grace_minutes)

    def _extra_time(self, extension: Extension | None) -> timedelta:
        if isinstance(extension, datetime):
            return extension - (self.deadline or extension)
        return extension or timedelta()

    def _timed(self, submitted: datetime, due: datetime) -> Lateness:
        submitted = submitted.astimezone(self.zone) if submitted.tzinfo else submitted.replace(tzinfo=self.zone)
        submitted = submitted.replace(microsecond=0)
        limit = due + self._grace
        if submitted.timestamp() <= limit.timestamp():
            return Lateness()
        days = max(1, ceil((submitted - limit) / DAY))
        times = {"submitted": f"{submitted:%Y-%m-%d %H:%M:%S}", "due": f"{due:%Y-%m-%d %H:%M:%S %Z}"}
        hours = ceil((submitted.timestamp() - limit.timestamp()) / HOUR.total_seconds())
        return Lateness(days, self._reason("late-at", days, hours, **times), hours=hours)

    def _late_by(self, delay: timedelta) -> Lateness:
        days, hours = ceil(delay / DAY), ceil(delay / HOUR)
        return Lateness(days, self._reason("late", days, hours), hours=hours) if days > 0 else Lateness()

    def _reason(self, id: str, days: int, hours: int, **values: str) -> Message:
        if self.settings.penalty_per_hour:
            return message(f"adjustment.{id}-hours", hours=hours, **values)
        return message(f"adjustment.{id}", days=days, **values)


def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo, available_timezones

    try:
        return ZoneInfo(name.strip())
    except (KeyError, ValueError, OSError):
        typed = name.strip().lower().replace(" ", "_")
        alike = sorted(each for each in available_timezones() if typed in (each.lower(), each.lower().split("/")[-1]))
        raise ValueError(f'there is no such zone. Write a name such as "{(alike or ["Asia/Seoul"])[0]}"') from None
