"""Blocks as a Word document. Its modules load python-docx; this one, which readers use too, does not."""

# These name the root of the custom XML part that holds the results. Word keeps such parts when it saves.
RESULTS_NAMESPACE = "urn:regreport:results"
RESULTS_TAG = f"{{{RESULTS_NAMESPACE}}}results"
