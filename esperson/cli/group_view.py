"""Groups for the terminal, and for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.text import Text

from esperson.api.export import write_csv
from esperson.api.rows import HIT_COLUMNS, fields_that, profile_text, to_rows
from esperson.cli.terminal import out, plain
from esperson.grouping.results import Group, Groups, Hit

_FIRST_HITS = 3
_UNSURE_BELOW = 0.6


def show_groups(found: Groups, *, everything: bool = False) -> None:
    summary = f"{counted(found.total, 'hit')} matched, {found.grouped:,} grouped, {counted(len(found.groups), 'group')}"
    show_line((plain(found.name), "bold"), f": {summary}")
    for number, group in enumerate(found.groups, 1):
        out.print()
        show_line((f"{number}. {plain(group.label)}", "bold cyan"), (f"  {counted(len(group.hits), 'hit')}", "dim"))
        for label, text, style in _about(group):
            if text:
                show_line((f"   {label:<10}", "dim"), (plain(text), style))
        show_hits(group.hits, everything=everything)
    notes = [found.problem] if found.problem else []
    if found.next:
        notes.append(f"{counted(found.unseen, 'hit')} unseen. --offset {found.next} shows the next.")
    if found.possible:
        notes.append(f"Possible, and not shown: {counted(found.possible, 'page')}. See `esperson screen --record`.")
    for note in notes:
        out.print(f"\n{note}", style="yellow", soft_wrap=True)


def write_groups(path: Path, found: Groups) -> None:
    write_csv(path, HIT_COLUMNS, (list(row.values()) for row in to_rows(found)))


def _about(group: Group) -> Iterator[tuple[str, str, str]]:
    """Lines of a label, a text and its style."""
    yield "Profile", profile_text(group), ""
    best = group.candidates[0] if group.candidates else None
    if record := group.record:
        yield "Record", f"{record.name} ({record.id}), confidence {record.confidence:.2f}", "green"
    elif best and best.status == "possible":
        yield "Record", f"none: {group.reason}. Possibly {best.name} ({best.id}), {best.confidence:.2f}", "yellow"
    elif group.reason:
        yield "Record", f"none: {group.reason}", "yellow"
    if best and best.status != "no":
        yield from ((verdict.title(), fields_that(verdict, group), "") for verdict in ("agrees", "conflicts"))
    if len(group.hits) > 1:
        yield "Evidence", ", ".join(each.text for each in group.evidence if each.kind != "query"), ""


def show_hits(hits: Sequence[Hit], *, everything: bool, with_ids: bool = False) -> None:
    """Unless `everything` is asked for, the first few, with copies folded."""
    ids = {hit.id for hit in hits}
    shown = hits if everything else [hit for hit in hits if hit.copy_of not in ids][:_FIRST_HITS]
    copies = Counter(hit.copy_of for hit in hits)
    for hit in shown:
        _show_hit(hit, copies[hit.id], with_id=with_ids)
    if len(hits) > len(shown):
        show_line((f"   … and {len(hits) - len(shown):,} more (--all shows them)", "dim"))


def _show_hit(hit: Hit, copies: int, *, with_id: bool) -> None:
    notes = [f"added by “{plain(hit.added_by)}”"] if hit.added_by else []
    notes += ["also in another group"] if hit.shared else []
    notes += [hit.decided] if hit.decided else []
    notes += [f"unsure, {hit.confidence:.2f}"] if hit.confidence < _UNSURE_BELOW else []
    notes += [f"page {hit.page_number}"] if hit.page_number else []
    notes += [f"and {copies:,} {'copy' if copies == 1 else 'copies'}"] if copies else []
    notes += ["a copy"] if hit.copy_of else []
    where = f"{hit.id}  {hit.url}" if with_id and hit.url not in ("", hit.id) else hit.url or hit.id
    note = f"  [{', '.join(notes)}]" if notes else ""
    heading = "   • ", plain(hit.title or where), (note, "yellow"), (f"  {plain(where)}" if hit.title else "", "dim")
    # An id is there to be copied, so it is never cut.
    show_line(*heading, whole=with_id)
    if hit.snippet:
        snippet = Text(plain(hit.snippet), style="dim")
        for start, end in hit.marks:
            snippet.stylize("not dim bold", start, end)
        show_line("     ", snippet)


def show_line(*pieces: str | Text | tuple[str, str], whole: bool = False) -> None:
    """Cut to the terminal's width. Piped output keeps whole lines."""
    if whole or not out.is_terminal:
        out.print(Text.assemble(*pieces), soft_wrap=True)
    else:
        out.print(Text.assemble(*pieces), no_wrap=True, overflow="ellipsis")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
