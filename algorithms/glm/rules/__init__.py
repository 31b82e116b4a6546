"""The update rules, one in each file. A file's `RULE` is offered by every estimator and page."""
