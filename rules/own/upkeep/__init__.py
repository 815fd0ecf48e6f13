"""What runs by itself as the days pass, and what is left out when it runs too long."""
