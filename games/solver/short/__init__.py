"""Short solutions: a beam search and simulated annealing, which both count real moves."""
