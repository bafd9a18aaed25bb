"""The table as text or as a picture, for chats. Both are made from a `visible()` board alone."""
