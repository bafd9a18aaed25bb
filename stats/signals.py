from django.dispatch import Signal

rebuilding = Signal()  # the last step of `rebuild_stats`, outside any transaction
