"""Run and forecast D&D 5e fights under Desperation and Desperate Measures."""
