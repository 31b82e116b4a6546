"""The baseline for launching: a bare Streamlit page with one Plotly chart."""

import streamlit as st

st.plotly_chart({"data": [{"type": "scatter", "x": [0, 1], "y": [0, 1]}]})
