"""Refuses an option that takes one value and is given twice. The parser would silently keep the last."""

from collections import Counter
from typing import Any

from typer.core import TyperGroup

from esperson.errors import InputError


class SingleValues(TyperGroup):
    """The top command. Contexts are untyped, since their class differs between versions of Typer."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        command: Any = self
        rest = list(args)
        while rest and rest[0] in getattr(command, "commands", ()):
            command = command.commands[rest.pop(0)]
        context = command.context_class(command, parent=ctx, resilient_parsing=True)
        for option, times in Counter(command.make_parser(context).parse_args(rest)[2]).items():
            if times > 1 and not (option.multiple or option.is_flag):
                raise InputError(f"{option.opts[0]} takes one value, and was given {times}. Run once for each.")
        return super().parse_args(ctx, args)
