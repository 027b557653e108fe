"""From the text of a sheet to its turns. Start at `steps.py`; the words are in `vocabulary.py`."""
