"""The site and the JSON API: plain functions, which a server or a browser's worker calls."""
