"""The tournament document: the events that the Event page holds, and how new files join them."""
