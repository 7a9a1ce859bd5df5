"""Board profiles, and the owner's settings file that is laid over one of them."""

from companion.box.settings.reading import BadSettings, Settings, load_profile
from companion.box.settings.store import SettingsFile
from companion.box.settings.values import profile_name, profile_names

__all__ = [
    "BadSettings",
    "Settings",
    "SettingsFile",
    "load_profile",
    "profile_name",
    "profile_names",
]
