"""A rating list for people and programs: its summary, its files and its website."""
