"""What each part of a report says, as functions of the results alone."""
