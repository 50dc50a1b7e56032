"""The Event and History pages: one source in hand, how it is read, and what is typed beside it."""
