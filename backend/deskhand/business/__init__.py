"""One business's settings and wording."""

SETTINGS_FILE = "deskhand.toml"
