"""The files behind the journal, and what to do when they are damaged (docs/storage.md)."""
