from safecity.messages import msg
from ui import controls, state
from ui.collecting import server
from ui.components import links, text
from ui.own_data import (
    backups,
    categories,
    checks,
    cities,
    keeping,
    kept_list,
    learning,
    locking,
    placing,
    research_corpus,
    upload,
)

text.title(msg("Your data"))
if state.session().shared:
    text.line(msg("Your file is held in this server's memory, for your browser alone."))
else:
    text.line(msg("Your file never leaves this computer, and is saved only if you keep it."))
locking.attend()
upload.load_a_file()
server.refresh_button()
# Someone who comes back with a newer export wants its preview first, and a newcomer how her file was read.
steps = [upload.show_reading, keeping.offer_to_keep]
for step in reversed(steps) if state.session().kept and not state.session().unread else steps:
    step()

view = state.view(wait=False)
titles = {
    "checks": msg("Data checks"),
    "categories": msg("Categories"),
    "learning": msg("Learn from my tags"),
    "placing": msg("Places without a point"),
    "kept": msg("Kept datasets"),
    "backups": msg("Backups"),
}
chosen, tab = controls.tabs(titles, links.data_tab())
with tab:
    if chosen == "checks":
        checks.doubts(view)
    elif chosen == "categories":
        categories.manage(view)
    elif chosen == "learning":
        learning.offer(view)
    elif chosen == "placing":
        placing.place_names(view)
        cities.offer_to_rename(view)
    elif chosen == "backups":
        backups.manage()
    else:
        kept_list.kept_datasets()
research_corpus.offer()
links.scroll_to_data_tabs()
