"""FastAPI around the pages and the API. It keeps nothing between requests."""
