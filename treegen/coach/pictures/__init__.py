"""Games whose grid of colours makes a picture."""
