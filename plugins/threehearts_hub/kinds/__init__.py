"""The records that data files hold."""
