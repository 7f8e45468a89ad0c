"""From a typed table to a study: roles, design, splits and chunks."""
