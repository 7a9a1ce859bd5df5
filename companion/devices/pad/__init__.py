"""Pads: Picos on a USB cable, each the hardware of a panel of its own."""
