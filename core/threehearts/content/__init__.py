"""From data files to frozen records: parse, inherit, patch, validate."""
