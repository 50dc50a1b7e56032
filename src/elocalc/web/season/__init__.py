"""The page "My season". The browser holds and edits the document; this side answers for it."""
