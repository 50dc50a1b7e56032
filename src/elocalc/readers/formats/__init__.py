"""File formats: bytes in, and text, rows or games out."""
