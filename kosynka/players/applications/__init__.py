"""Applications: portals, bots and back ends that bring players of their own."""
