"""Users' files: text, tables, pasted code, dates and schedules."""
