"""What any stage may need: errors, threads, Dask, progress, and writing files safely."""
