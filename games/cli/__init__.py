"""`kosynka solve`. It needs no settings and no database."""
