"""The answer to `--effect`: contrasts, adjusted means, how firmly they stand, and the groups that they compare."""
