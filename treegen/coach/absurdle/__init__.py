"""Absurdle, whose host changes the answer to make the game last."""
