"""What each exercise accepts, in a `KEYS` dictionary for each chapter.

`chapter03.py` holds the formulas and proofs, and imports no NumPy. `chapter03_numbers.py` holds the
numbers, and imports neither NumPy nor SymPy. So a page downloads only what its answer needs.
"""
