"""The look-ups that both engines make. Permissions are checked in here."""
