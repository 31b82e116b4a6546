"""What a user's browser stores: files, a draft and answers, each as small records."""
