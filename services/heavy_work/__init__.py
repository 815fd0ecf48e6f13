"""How slow work shares the one process: who waits for it, whose turn it is, and where it runs."""
