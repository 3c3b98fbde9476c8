"""How many times faster esperson is than the do-it-yourself stack. docs/performance.md describes each key."""

from benchmarks.harness import data_folder, machine, options_parser, say, show
from benchmarks.indexing import measure_index
from benchmarks.linking import measure_link, measure_load
from benchmarks.searching import SIZES, measure_searches
from esperson import Settings

_KEYS = ("index", *SIZES, "link", "load")
_MEASURES = {"index": measure_index, "link": measure_link, "load": measure_load}


def main() -> None:
    parser = options_parser(__doc__)
    parser.add_argument("keys", nargs="*", metavar="KEY", help=f"any of {', '.join(_KEYS)}; all if none is given")
    options = parser.parse_args()
    if unknown := set(options.keys) - set(_KEYS):
        parser.error(f"There is no benchmark {min(unknown)!r}. Choose from {', '.join(_KEYS)}.")
    keys = [key for key in _KEYS if key in (options.keys or _KEYS)]

    settings, data, details = Settings.from_environment(), data_folder(), {}
    for key in keys:
        if key in _MEASURES:
            say(f"Measuring {key}")
            details[key] = _MEASURES[key](settings, data)
        elif key not in details:
            details |= measure_searches(settings, data, [each for each in keys if each in SIZES])
        say(f"{key}: {details[key]['ratio']:.2f} times the baseline's speed")
    ratios = {key: details[key].pop("ratio") for key in keys}
    show({**ratios, "details": {**details, "machine": machine()}}, options.json)


if __name__ == "__main__":
    main()
