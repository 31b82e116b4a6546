"""Views that compare optimizers, or look closely at one."""
