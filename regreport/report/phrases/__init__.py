"""Sentences and names that several sections share."""
