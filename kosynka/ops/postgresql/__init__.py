"""Django's PostgreSQL backend, made safe for several copies, failover and live migrations."""
