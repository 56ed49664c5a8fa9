"""The tree file from the builder's side: its recipe, and how it is packed, checked and saved."""
