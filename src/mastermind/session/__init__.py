"""One game in progress, for any front end: starting, resuming, saving, hints, and their words."""
