"""Fetches the days that a history lacks, and adds them to its file in the file's own form."""
