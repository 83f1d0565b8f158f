"""Training material: events, and the invented diaries that they are set in."""
