"""The same pages in a browser's worker, and the builder of the static site."""
