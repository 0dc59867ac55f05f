"""How a fight is likely to go: exact odds, and simulation."""
