"""Folding, decoding, contacts, URLs and word rarity."""
