"""Further views of one fit: sweeps, fitting by hand, the likelihood and the threshold."""
