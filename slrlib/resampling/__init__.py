"""Many samples, and the least-squares line of each.

The four methods are in `population`, `simulation`, `bootstrapping` and `permutation`. They share:

- `stream`: seeds, batches, threads, limits and progress;
- `fast`: every trick that exists only for speed;
- `replicates`: what their results have in common.
"""
