"""How many times faster esperson is than the do-it-yourself stack, and for `disk` how many times larger.

docs/performance.md describes each key.
"""

from benchmarks.harness import data_folder, machine, options_parser, say, show
from benchmarks.indexing import measure_index
from benchmarks.linking import measure_link, measure_load
from benchmarks.screening import measure_screen
from benchmarks.searching import SIZES, measure_searches
from esperson import Settings

# One that gives several keys answers with a dictionary of them.
_MEASURES = {
    ("index", "disk"): measure_index,
    tuple(SIZES): measure_searches,
    ("link",): measure_link,
    ("load",): measure_load,
    ("screen",): measure_screen,
}
_KEYS = [key for keys in _MEASURES for key in keys]


def main() -> None:
    parser = options_parser(__doc__)
    parser.add_argument("keys", nargs="*", metavar="KEY", help=f"any of {', '.join(_KEYS)}; all if none is given")
    options = parser.parse_args()
    if unknown := set(options.keys) - set(_KEYS):
        parser.error(f"There is no benchmark {min(unknown)!r}. Choose from {', '.join(_KEYS)}.")

    settings, data, details = Settings.from_environment(), data_folder(), {}
    for keys, measure in _MEASURES.items():
        if set(keys).intersection(options.keys or _KEYS):
            say(f"Measuring {' and '.join(keys)}")
            figures = measure(settings, data)
            details |= figures if len(keys) > 1 else {keys[0]: figures}
            say(", ".join(f"{key}: {details[key]['ratio']:.2f}" for key in keys))
    ratios = {key: figures.pop("ratio") for key, figures in details.items()}
    show({**ratios, "details": {**details, "machine": machine()}}, options.json)


if __name__ == "__main__":
    main()
