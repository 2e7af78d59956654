from safecity.messages import msg
from ui import controls
from ui.collecting import by_hand, destination, inbox, server, xlsform
from ui.components import text
from ui.own_data import locking

text.title(msg("Collect reports"))
locking.attend()
titles = {
    "hand": msg("By hand"),
    "chat": msg("From WhatsApp"),
    "form": msg("A ready form"),
    "server": msg("Refresh from your form"),
}
chosen, tab = controls.tabs(titles, destination.tab())
with tab:
    if chosen == "form":
        xlsform.offer()
    elif destination.settle():
        {"hand": by_hand.enter, "chat": inbox.go_through, "server": server.manage}[chosen]()
