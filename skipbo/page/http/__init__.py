"""The page's web server: its routes, its guard and the phone link."""
