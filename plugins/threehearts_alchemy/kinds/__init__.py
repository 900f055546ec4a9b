"""The records that data files hold, and the units that they use."""
