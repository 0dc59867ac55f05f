"""The table: commands, owed rolls, undo and the campaign file."""
