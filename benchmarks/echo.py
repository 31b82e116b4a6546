"""The floor under every control: a page with a model page's number of widgets, and no picture."""

import streamlit as st

seed = st.sidebar.number_input("Seed", 0, 999)
for i in range(12):
    st.sidebar.select_slider(f"Slider {i}", range(10))
st.html(f"<p>{seed}</p>")
