"""USB number pads and keyboards, read through the kernel's event devices."""
