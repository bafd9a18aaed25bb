"""What every route shares: errors, parsing, paging, limits, logs, metrics and the schema."""
