"""Reads English: the words before a name, those after it, and the sentences that go on about its bearer."""
