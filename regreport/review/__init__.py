"""The reviewer's side: open, verify and compare reports."""
