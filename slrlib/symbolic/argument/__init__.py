"""Whether each line of a chain follows from the one before. `following` has the rule."""
