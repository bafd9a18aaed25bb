"""gunicorn, fitted to the service: its socket, its workers and its log lines."""
