"""Pads: Picos on a USB cable, each with a panel of its own."""
