"""API manners that know no game: errors, parsing, paging and the schema."""
