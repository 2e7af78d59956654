import streamlit as st

from ui import controls
from ui.collecting import by_hand, destination, inbox, ready_form, server
from ui.own_data import locking

st.title("Collect reports")
st.write("Type in what someone told you, go through a WhatsApp chat, or let people fill in a form on their phones.")
locking.attend()
titles = {"hand": "By hand", "chat": "From WhatsApp", "form": "A ready form", "server": "Refresh from your form"}
chosen, tab = controls.tabs(titles, destination.tab())
with tab:
    if chosen == "form":
        ready_form.offer()
    elif destination.settle():
        {"hand": by_hand.enter, "chat": inbox.go_through, "server": server.manage}[chosen]()
