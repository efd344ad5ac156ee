"""What every demo shares: controls, marks and frames, and the ways they reach a browser."""
