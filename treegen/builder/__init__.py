"""Plans: build a tree, rebuild one, and rank the openers."""
