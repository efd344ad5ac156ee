"""The parts of the form for a reader's own data. `slrlib.demos.upload` puts them together."""
