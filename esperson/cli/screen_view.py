"""Screening results and decisions for the terminal."""

from collections.abc import Mapping

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from esperson.api.rows import fields_that, profile_text
from esperson.cli.group_view import counted, show_hits, show_line
from esperson.cli.terminal import err, out, plain
from esperson.grouping.results import Group
from esperson.review.decisions import Decision
from esperson.screening.results import STATUSES, Screening

_STYLES = {"match": "red", "possible": "yellow", "namesakes only": "green", "no hits": "dim"}


def progress_bar(*, as_json: bool) -> Progress:
    """Where results go to the terminal too, it shares their console, so that they are printed above it."""
    console = out if out.is_terminal else err
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    hidden = not console.is_terminal or (as_json and out.is_terminal)
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=hidden)


def show_status(result: Screening) -> None:
    hits = f"  {counted(result.total, 'hit')}" if result.total else ""
    status = (result.status, f"bold {_STYLES[result.status]}")
    show_line((plain(result.name), "bold"), f" ({plain(result.id)}): ", status, (hits, "dim"))


def show_screening(result: Screening, *, everything: bool = False) -> None:
    show_status(result)
    if result.problem:
        out.print(f"   {plain(result.problem)}", style="yellow", soft_wrap=True)
    for group in result.groups:
        _show_group(group, everything, "new page" if result.new else "page")
    for page in result.left:
        show_line(("   Left  ", "dim"), plain(page))
    if result.groups or result.left:
        out.print()


def show_totals(records: int, counts: Mapping[str, int], *, only_changes: bool) -> None:
    statuses = ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts.get(status))
    screened = f"{counted(records, 'record')} screened"
    if only_changes:
        screened += f", {sum(counts.values()) or 'none'} changed since the last run"
    out.print(f"{screened}{': ' if statuses else ''}{statuses}.", soft_wrap=True)


def show_decision(decision: Decision) -> None:
    subject = plain(decision.name) + (f" ({plain(decision.record)})" if decision.record else "")
    when = f"  {plain(decision.by)}, {decision.at[:16].replace('T', ' ')} UTC"
    show_line((f"{plain(decision.id)}  ", "dim"), (decision.kind, "bold"), f" {subject}", (when, "dim"))
    for text in filter(None, (" ".join(decision.pages), decision.note and f"“{decision.note}”")):
        out.print(f"   {plain(text)}", soft_wrap=True)


def _show_group(group: Group, everything: bool, noun: str) -> None:
    candidate = group.candidates[0]
    verdict = (f"   {candidate.status} {candidate.confidence:.2f}  ", _STYLES[candidate.status])
    show_line(verdict, (plain(group.label), "bold cyan"), (f"  {counted(len(group.hits), noun)}", "dim"))
    lines = {
        "Profile": profile_text(group),
        **{each.title(): fields_that(each, group) for each in ("agrees", "conflicts")},
    }
    for label, text in lines.items():
        if text:
            show_line((f"   {label:<10}", "dim"), plain(text))
    show_hits(group.hits, everything=everything, with_ids=True)
