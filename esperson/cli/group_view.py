"""Groups for the terminal, and for a spreadsheet."""

from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from esperson.api.export import write_csv
from esperson.cli.terminal import out, plain
from esperson.grouping.results import Group, Groups, Hit

_FIRST_HITS = 3
_COLUMNS = (
    "name", "group", "label", "record_id", "record_name", "confidence",
    "rank", "id", "url", "title", "snippet", "added_by", "evidence",
)  # fmt: skip


def show_groups(found: Groups, *, everything: bool = False) -> None:
    summary = f"{counted(found.total, 'hit')} matched, {found.grouped:,} grouped, {counted(len(found.groups), 'group')}"
    show_line((plain(found.name), "bold"), f": {summary}")
    has_records = any(group.record for group in found.groups)
    for number, group in enumerate(found.groups, 1):
        out.print()
        show_line((f"{number}. {plain(group.label)}", "bold cyan"), (f"  {counted(len(group.hits), 'hit')}", "dim"))
        if record := group.record:
            linked = f"{plain(record.name)} ({plain(record.id)}), confidence {record.confidence:.2f}"
            show_line(("   Record    ", "dim"), (linked, "green"))
        elif has_records:
            show_line(("   Record    ", "dim"), ("none", "yellow"))
        if len(group.hits) > 1 and (shared := [each.text for each in group.evidence if each.kind != "query"]):
            show_line(("   Evidence  ", "dim"), plain(", ".join(shared)))
        for hit in group.hits if everything else group.hits[:_FIRST_HITS]:
            show_hit(hit)
        if not everything and len(group.hits) > _FIRST_HITS:
            show_line((f"   … and {len(group.hits) - _FIRST_HITS:,} more (--all shows them)", "dim"))
    notes = [found.problem] if found.problem else []
    if found.next:
        notes.append(f"{counted(found.unseen, 'hit')} unseen. --offset {found.next} shows the next.")
    if found.possible:
        notes.append(f"Possible, and not shown: {counted(found.possible, 'page')}. See `esperson screen --record`.")
    for note in notes:
        out.print(f"\n{note}", style="yellow", soft_wrap=True)


def write_groups(path: Path, found: Groups) -> None:
    write_csv(path, _COLUMNS, (row for pair in enumerate(found.groups, 1) for row in _rows(found.name, *pair)))


def _rows(name: str, number: int, group: Group) -> Iterator[tuple[object, ...]]:
    record = (group.record.id, group.record.name, group.record.confidence) if group.record else ("", "", "")
    for hit in group.hits:
        evidence = "; ".join(f"{each.kind}: {each.text}" for each in group.evidence if hit.id in each.hits)
        yield (
            name,
            number,
            group.label,
            *record,
            hit.rank,
            hit.id,
            hit.url,
            hit.title,
            hit.snippet,
            hit.added_by,
            evidence,
        )


def show_hit(hit: Hit, *, with_id: bool = False) -> None:
    notes = [f"added by “{plain(hit.added_by)}”"] if hit.added_by else []
    notes += ["also in another group"] if hit.shared else []
    notes += [hit.decided] if hit.decided else []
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
