"""The admin panel's frame. It knows no game: each app's `admin` package declares its own part.

- `PAGES`: a `pages.Page` for each address that belongs to no model.
- `PERMISSIONS`: what each of the app's permissions allows, by its full name.
- `EXTENSIONS`: an `extensions.Extension` for each lower app's model to whose pages it adds.
"""
