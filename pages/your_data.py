import streamlit as st

from ui import datasets, state
from ui.own_data import checks, cities, keeping, placing, upload

st.title("Your data")
if datasets.is_shared():
    st.write("Load your organisation's reports. The file is held in this server's memory, for your browser alone.")
else:
    st.write("Load your organisation's reports. The file never leaves this computer, and is saved only if you keep it.")
upload.load_a_file()
keeping.offer_to_keep()

view = state.view(wait=False)
cities.offer_to_name(view.counted)
found, places, kept = st.tabs(
    ["Data checks", "Places without a point", "Kept datasets"], key="data tab", on_change="rerun"
)
if found.open:
    with found:
        checks.findings(view)
if places.open:
    with places:
        placing.place_names(view)
        cities.offer_to_forget(view)
if kept.open:
    with kept:
        keeping.kept_datasets()
