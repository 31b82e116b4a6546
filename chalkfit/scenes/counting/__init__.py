"""The pictures of naive Bayes."""
