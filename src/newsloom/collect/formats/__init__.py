"""One module for each format of news. None of them fetches anything."""
