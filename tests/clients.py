"""A small table of clients, and pages about them and their namesakes."""

NAME = "Mirela Oakes"

_TEXTS = {
    "vet-1": "Mirela Oakes is a veterinarian at Brindlewood Animal Hospital in Duluth. She treats sled dogs.",
    "vet-2": "Sled dogs are checked by veterinarian Mirela Oakes of Brindlewood Animal Hospital, in Duluth.",
    "vet-3": "Brindlewood Animal Hospital in Duluth opens a ward for sled dogs, said veterinarian Mirela Oakes.",
    "cello-1": "Cellist Mirela Oakes plays Dvorak with the Harrowgate Quartet at Wenlock Hall, beside Pavel Ondrus.",
    "cello-2": "The Harrowgate Quartet, with cellist Mirela Oakes and Pavel Ondrus, records Dvorak at Wenlock Hall.",
    "judge-1": "Judge Mirela Oakes of the Tarrant Probate Court ruled on the Ellsmere estate and its codicil.",
    "judge-2": "The Ellsmere estate returns to Tarrant Probate Court, where Judge Mirela Oakes will read the codicil.",
    "pilot-1": "Tobias Wrenfield, a pilot at Corrigan Air Freight in Anchorage, landed safely.",
    "pilot-2": "Corrigan Air Freight thanked its pilot Toby Ashgrove in Anchorage.",
    "smith-1": "Piet Vossberg, born in 1921, was a blacksmith in Utrecht. He died in 1988.",
}
_LATER_TEXTS = {
    "vet-0": "In Duluth, veterinarian Mirela Oakes of Brindlewood Animal Hospital was fined over two sled dogs.",
    "cello-0": "At Wenlock Hall, Pavel Ondrus and cellist Mirela Oakes led the Harrowgate Quartet in more Dvorak.",
}
PAGES, LATER = (
    [{"id": id_, "url": f"https://{id_}.example/", "text": text} for id_, text in texts.items()]
    for texts in (_TEXTS, _LATER_TEXTS)
)
VET, CELLO, JUDGE = ({id_ for id_ in _TEXTS if id_.startswith(who)} for who in ("vet", "cello", "judge"))

RECORDS = [
    {"id": "vet", "name": NAME, "occupation": "veterinarian", "employer": "Brindlewood Animal Hospital"},
    {
        "id": "pilot",
        "name": "Tobias Wrenfield",
        "aliases": ["Toby Ashgrove"],
        "occupation": "pilot",
        "employer": "Corrigan Air Freight",
    },
    {"id": "nurse", "name": "Piet Vossberg", "occupation": "nurse", "born": "1994", "city": "Lisbon"},
    {"id": "nobody", "name": "Ysolde Quarrington", "occupation": "chemist"},
]
NAME_ONLY = {"id": "unknown", "name": NAME}


def fill(esperson, collection, records=RECORDS):
    esperson.index(PAGES, collection=collection)
    esperson.load_records(records, collection=collection)
    return collection


def screened(esperson, collection, record):
    return next(esperson.screen([record], collection=collection))


def matching(esperson, collection, record):
    return set(screened(esperson, collection, record).pages("match"))


def group_of(found, page):
    return next(group for group in found.groups if any(hit.id == page for hit in group.hits))


def ids(group):
    return {hit.id for hit in group.hits}
