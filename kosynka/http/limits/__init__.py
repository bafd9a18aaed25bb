"""Rate limits: exact ones in the database, and one for all requests in each process."""
