"""From a dataset and settings to a `Fitted`. All fitting that the app does is here."""
