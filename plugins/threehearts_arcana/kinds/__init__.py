"""The records that data files hold, and the bases of the verbs that mods add."""
