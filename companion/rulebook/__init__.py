"""The rules in plain words, and finding one from a question. Nothing is read until it is asked."""
