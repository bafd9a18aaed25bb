"""The solver, the strong hints, luck and difficulty. It imports the rules, but not Django."""
