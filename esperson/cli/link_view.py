"""Links as a terminal and a spreadsheet show them: the answer, or why there is none, and what agrees and conflicts."""

from collections.abc import Iterator

from esperson.cli import terminal
from esperson.linking.results import Candidate, FieldCheck, LinkedMention, LinkedText

CSV_HEADER = (
    *("text_id", "start", "end", "mention", "record", "confidence"),
    *("best_candidate", "best_name", "strsim", "support", "cue", "terms", "runners_up"),
    *("status", "reason", "agrees", "conflicts"),
)
_RUNNERS_UP = 2
_LONGEST_VALUE = 60
_STYLES = {"match": "green", "possible": "yellow", "no": "dim"}


def show_links(text: LinkedText) -> None:
    _line(text.id if text.mentions else f"{text.id}: no mentions", "bold")
    for mention in text.mentions:
        where = f"  {mention.text} ({mention.start}-{mention.end})"
        if mention.record is None:
            _line(f"{where} → no record ({mention.reason})", "dim" if mention.reason == "no candidate" else None)
        for each in _worth_reading(mention):
            lead = {"match": f"{where} →", "possible": "    possibly", "no": "    not"}[each.status]
            cue = f", by its {each.cue}" if each.cue else ""
            _line(f"{lead} {each.name} [{each.id}] {each.confidence:.2f}{cue}", _STYLES[each.status])
            details = {verdict: _checks(each, verdict) for verdict in ("agrees", "conflicts")}
            for label, detail in {**details, "shares": ", ".join(_other_terms(each))}.items():
                if detail:
                    _line(f"        {label}: {detail}", "red" if label == "conflicts" else "dim")


def csv_rows(text: LinkedText) -> Iterator[tuple[object, ...]]:
    for mention in text.mentions:
        evidence: tuple[object, ...] = (*[""] * 7, "no", mention.reason, "", "")
        if mention.candidates:
            best, *others = mention.candidates[: _RUNNERS_UP + 1]
            runners_up = "; ".join(f"{other.name} [{other.id}] {other.confidence:.2f}" for other in others)
            evidence = (best.id, best.name, best.strsim, best.support, best.cue, "; ".join(best.terms), runners_up)
            evidence += (best.status, mention.reason, _checks(best, "agrees"), _checks(best, "conflicts"))
        yield text.id, mention.start, mention.end, mention.text, mention.record, mention.confidence, *evidence


def _worth_reading(mention: LinkedMention) -> list[Candidate]:
    """If none is even possible, the closest by name shows why."""
    likely = [each for each in mention.candidates if each.status != "no"]
    return likely or sorted(mention.candidates, key=lambda each: -each.strsim)[:1]


def _checks(candidate: Candidate, verdict: str) -> str:
    checks = (check for check in candidate.facts if check.verdict == verdict)
    return "; ".join(_check(check) for check in checks if check.field != "name" or check.text != check.record)


def _check(check: FieldCheck) -> str:
    if check.field == "name":
        return check.why if check.verdict == "conflicts" else f"name ({check.why})"
    listed, written = ((value or "")[:_LONGEST_VALUE] for value in (check.record, check.text))
    if check.verdict == "conflicts":
        return f"{check.field} is {listed}, but the text has {written}"
    return f"{check.field} {listed}" + ("" if listed.lower() == written.lower() else f" (as {written})")


def _other_terms(candidate: Candidate) -> list[str]:
    checked = " ".join(check.text or "" for check in candidate.facts).lower()
    return [term for term in candidate.terms if term.lower() not in checked]


def _line(content: str, style: str | None) -> None:
    terminal.out.print(terminal.plain(content), style=style, soft_wrap=True)
