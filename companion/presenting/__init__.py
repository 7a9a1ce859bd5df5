"""What people are offered and told, decided once for every surface. Pure."""
