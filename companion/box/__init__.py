"""The daemon: its wiring, settings, network and supervision."""
