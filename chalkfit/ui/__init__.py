"""The Streamlit app: each session, and the pages that it draws."""
