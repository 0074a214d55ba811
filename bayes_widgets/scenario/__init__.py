"""What can be varied, and how each setting gives a problem and a classifier."""
