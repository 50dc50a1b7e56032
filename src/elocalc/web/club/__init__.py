"""The Club page: its views of a club, the steps that change one, and its downloads."""
