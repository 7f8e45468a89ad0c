"""Penalized curves and products of features, with penalties chosen by the evidence."""
