"""`kosynka serve`: Django on a stock gunicorn worker."""
