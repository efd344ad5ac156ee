"""The Python that the published pages call. `tools.runtime` packs it with `slrlib`."""
