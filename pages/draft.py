from safecity.messages import msg
from safecity.models.registry import load_checkpoint
from ui import progress, state
from ui.components import text
from ui.drafting import one_story
from ui.drafting.draft_fields import draft_fields

text.title(msg("Draft a report"))
story = one_story.ask(msg("You get a report to check, print or save."))
session = state.session()
# A model that she is studying may answer quite another question, such as a story's mood.
with progress.spinner(msg("Loading the model")):
    model = load_checkpoint(session.checkpoints[session.usual_model])
read = one_story.read(story, model)
if session.notebook.checked:
    text.lead(msg("Here is your report. It holds only what you wrote or chose."))
elif read is None:
    text.lead(msg("You can still fill in the report yourself."))
elif read.likely:
    text.lead(msg("Here is a report for you to fill in. A suggestion enters it only if you choose it."))
else:
    text.lead(
        msg(
            "We could not tell from your words what to tick. That does not mean that it was not harassment. "
            "Tick what happened, or write it under Something else."
        )
    )
draft_fields(read)
