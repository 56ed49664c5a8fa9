"""The compiled code, which works on arrays of numbers and never sees a word as text.

`entry.py` is the way in. Start reading at `matrix.py`, which has a diagram of the data, and then
`exact.py`, which is the main search.
"""
