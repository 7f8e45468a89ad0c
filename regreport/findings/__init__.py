"""What page one may state: claims, effects, Table 1 and how firmly they stand."""
