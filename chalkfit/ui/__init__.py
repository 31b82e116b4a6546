"""What the pages share: controls, panels, the mounted player, session state and caches."""
