"""One plain function for each thing done to a contest."""
