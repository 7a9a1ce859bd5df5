"""Reading an owner's pack, and saying all that is wrong with it (docs/packs.md)."""
