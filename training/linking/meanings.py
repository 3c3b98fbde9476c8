"""Every signal that linking weighs, with its sign and its meaning.

A weight's sign is fixed by common sense, so that no one set can teach the model something that holds only there.
"""

from collections.abc import Mapping

FOR, AGAINST, EITHER = (0, None), (None, 0), (None, None)

Meanings = Mapping[str, tuple[tuple[float | None, float | None], str]]

FIELDS: Meanings = {
    "occupation_agrees": (FOR, "The record's occupation is given, or is near the name"),
    "occupation_conflicts": (AGAINST, "The text gives another occupation"),
    "employer_agrees": (FOR, "The same, of its employer, school or any other column"),
    "employer_conflicts": (AGAINST, "The text gives another employer"),
    "place_agrees": (FOR, "A person's place is given, or is near the name"),
    "location_agrees": (FOR, "The same, for a shop or company, or for a street address"),
    "place_conflicts": (AGAINST, "The text gives a person another place"),
    "location_conflicts": (AGAINST, "The same, for a shop or company, or for a street address"),
    "dates_agrees": (FOR, "The text gives the record's age, or its year of birth or death"),
    # Too few texts have one for a fit to see how seldom that is chance.
    "whole_date_agrees": ((6, None), "The very day of birth or death is given, or is near the name"),
    "dates_conflicts": (AGAINST, "The text's dates are unlikely, though not impossible"),
    "kind_conflicts": ((None, -1.5), "Another gender, or probably another kind of entity"),
    "contact_agrees": ((1, None), "A key that other records share"),
    "other_place_nearby": (AGAINST, "How close another place is to the name of a shop or the like"),
}
MENTION_SIGNALS: dict[str, Meanings] = {
    "the sort of record": {
        "private": (EITHER, "The odds of a private person with a common name, before any evidence"),
        "row": (EITHER, "The same, for a shop, company or place that has only columns or a note"),
        "described": (EITHER, "The same, for a record that is described as an encyclopedia would"),
        "undefined": (AGAINST, "Its description does not say what sort of thing it is"),
        "common_noun": (FOR, "A mention in lower case, and a record of a common noun"),
    },
    "how the name matches": {
        "other_name": (AGAINST, "A nickname, or a name that the record gives"),
        # No set has a right answer in the other script, so a fit would rule them all out.
        "other_script": ((-0.5, 0), "Kana on one side, and Latin script on the other"),
        "variant": (AGAINST, "Another order or romanisation, or a middle name on one side"),
        "initials": (AGAINST, "An initial for the given name"),
        "acronym": (AGAINST, "One is the other's acronym"),
        "edge_of_name": (AGAINST, "The mention is the start or the end of the name"),
        "middle_of_name": (AGAINST, "The mention is elsewhere in the name"),
        "unspaced_part": (AGAINST, "Part of a Japanese name, which may not be a word of it"),
        "private_part": (AGAINST, "Part of a private person's name"),
        "row_part": (AGAINST, "Part of the name of a shop or company, in Latin script"),
        "row_known_word": (AGAINST, "A shop or company, and a mention of one word that English texts often have"),
        "misspelt": (AGAINST, "One or two slips"),
        "longer_than_name": (AGAINST, "The mention holds the name, and more"),
        "loose_match": (AGAINST, "They only share some words, or a start"),
        "spelling_gap": (AGAINST, "How far a respelling is from the name"),
        "share_unsaid": (AGAINST, "The share of the name that the mention lacks"),
        "rare_words_unsaid": (AGAINST, "The rarity of the words that the mention lacks"),
        "complement": (AGAINST, "The mention only completes the name, as in 'Music of Sichuan'"),
        "place_in_a_name": (AGAINST, "The mention is a place, and only part of the record's name"),
        "surname_or_given_name": (FOR, "The mention starts or ends a well-known person's name"),
        "short_for_organisation": (FOR, "The mention starts or ends a well-known organisation's name"),
        "full_name_in_text": (FOR, "The whole name is elsewhere in the text"),
        "rest_of_name_in_text": (FOR, "The share of the missing words that are in the text"),
        "unquoted_title": (AGAINST, "The record is a work, and the mention has no quotes"),
        "quoted_name": (AGAINST, "The record is a person or a place, and the mention has quotes"),
    },
    "rivals": {
        "namesakes": (AGAINST, "Log of the number of records with exactly this name"),
        "exact_rival": (AGAINST, "Another record has exactly this name, of several words"),
        "inexact_rivals": (AGAINST, "Log of the number of other partial matches"),
        "trails_in_rare_terms": (AGAINST, "The gap to the best rival"),
        "trails_in_opening_terms": (AGAINST, "The gap to the best rival"),
    },
    "the rarity of the name": {
        "private_rare_name": (FOR, "The rarity of a private person's whole name"),
        "private_rare_part": (FOR, "The rarity of the part of it that is written"),
        "row_rare_name": (FOR, "The rarity of the words that name a shop or company"),
        "rare_proper_name": (FOR, "The rarity of a capitalised mention's words, for a described record"),
        "rare_whole_name": (FOR, "The same, where the mention is the whole name"),
    },
    "facts": {
        **FIELDS,
        "described_fact_agrees": (FOR, "The text gives an occupation, employer, place or date of the description"),
        "described_fact_conflicts": (AGAINST, "The text gives another"),
        "contact_conflicts": (AGAINST, "The phone after the name is not the record's"),
        "described_kind_agrees": (FOR, "The text shows the description's kind of entity, or gender"),
        "described_kind_conflicts": (AGAINST, "The text suggests another"),
    },
    "shared terms": {
        "row_terms": (FOR, "The weight of the phrases shared with a row, or with its pages"),
        "close_terms": (FOR, "The weight of the terms shared with a description, by closeness to the mention"),
        "rare_terms": (FOR, "The same, of those that are too rare to be there by chance"),
        "opening_terms": (FOR, "The number of close ones that open the description"),
        "chance_overlap": (AGAINST, "How much texts of these lengths share by chance"),
        "long_record": (FOR, "The description has much to say"),
        "unmatched_neighbours": (AGAINST, "Rare words by the mention that a long description lacks"),
    },
    "years": {
        "same_year": (FOR, "One of the description's first years is by the mention"),
        "years_apart": (AGAINST, "How far the nearest year is from any of the description's"),
        "before_its_time": (AGAINST, "The text's years all precede the description's"),
    },
    "references from other records": {
        "referred_to": (FOR, "Log of the number of records that use the name"),
        "referred_to_in_full": (FOR, "The same, for a name of several words"),
    },
    "the text's other mentions": {
        "like_other_mentions": (FOR, "Terms shared with the candidates of the mentions nearby"),
        "trails_in_like_other_mentions": (AGAINST, "The gap to the best rival"),
    },
}
MENTIONS: Meanings = {name: meaning for group in MENTION_SIGNALS.values() for name, meaning in group.items()}
GROUPS: Meanings = {
    "constant": (EITHER, "The odds before any evidence"),
    "namesakes": (AGAINST, "Log of the number of groups, or of those that so common a name would have"),
    "loose_name": (AGAINST, "No page has the record's whole name"),
    "rare_name_of_a_thing": (FOR, "The rarity of the name of a shop, company or place"),
    **FIELDS,
    # A field mostly agrees in its own words, which have signals below. It must count as well where the words differ.
    "employer_agrees": ((1.5, None), FIELDS["employer_agrees"][1]),
    "location_agrees": ((2.5, None), FIELDS["location_agrees"][1]),
    "location_conflicts": ((None, -4), FIELDS["location_conflicts"][1]),
    "two_agreements": (FOR, "Two different fields agree"),
    "occupation_terms": (FOR, "The weight of the occupation's own words on an average page"),
    "employer_terms": (FOR, "The same, of the employer's or school's"),
    "place_terms": (FOR, "The same, of the places'"),
    "prose_terms": (FOR, "The same, of a description, of other columns and of the record's pages"),
    "record_length": (AGAINST, "Log of the number of the record's own terms"),
    "group_size": (AGAINST, "Log of the number of pages, since more pages share more by chance"),
    "leads_other_groups": (FOR, "How much better the group fits the record than the next one does"),
}
