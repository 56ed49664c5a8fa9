"""Fetches the days that a history lacks, and keeps them in a file of their own."""
