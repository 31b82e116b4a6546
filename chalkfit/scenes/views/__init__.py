"""One module per page. Each has `scene(dataset, settings)`."""
