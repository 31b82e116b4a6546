"""What all pages share: the frame, widgets, text, and files in and out."""
