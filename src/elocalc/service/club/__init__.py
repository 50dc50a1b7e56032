"""A club's document, and what its officer does to it. Every figure comes from `rate_list`."""
