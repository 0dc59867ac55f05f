"""Where sheets come from. Every source gives a `StatBlock`, and `build.sheet_of` makes it playable."""
