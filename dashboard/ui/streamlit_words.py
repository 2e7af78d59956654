"""Streamlit's own words, which it has only in English, and what the page shows in their place."""

from safecity.messages import NOTHING, Language, Message, msg, msg_as
from ui.components.custom import component

_REMOVE = msg("Remove {name}")
_CLEAR = msg_as("button that empties a box", "Clear")
NOT_RUNNING = msg("SafeCity Explorer is not running. Start it again, and then reload this page.")
# A visitor to a shared app cannot start it, and a reload with no network would lose her page.
_OUT_OF_REACH = msg("The app cannot be reached. Check your connection and keep this page open. It will keep trying.")
_NO_ANSWER = (
    "Connecting to Streamlit server",
    "Connection timed out.",
    "Connection failed with status{rest}",
    "Is Streamlit still running?{rest}",
    "Streamlit server is not responding{rest}",
)
_WORDS: dict[str, dict[str, Message]] = {
    "[data-testid=stSkipToContent], [data-testid=stSidebarHeader], [data-testid=stHeader]": {
        "Skip to main content": msg("Skip to main content"),
        "Collapse sidebar": msg("Hide the menu"),
        "Expand sidebar": msg("Show the menu"),
        "Main menu": msg("Light or dark"),
        "Running...": msg("Working"),
        "Stop": msg_as("button that stops work", "Stop"),
        "Connecting": msg("Connecting"),
    },
    "[data-testid=stSidebar]": {"Sidebar": msg("Menu"), "App pages": msg("Pages")},
    "[data-testid=stMainMenuPopover]": {
        "Main menu": msg("Light or dark"),
        "Theme": msg("Light or dark"),
        "System": msg_as("light or dark, as the computer is", "Automatic"),
        "Light": msg_as("colours", "Light"),
        "Dark": msg_as("colours", "Dark"),
        "Print": msg_as("button", "Print"),
    },
    "[data-testid=stFileUploaderDropzone], [data-testid=stTooltipErrorContent]": {
        "file upload": msg("Choose a file"),
        "Upload": msg("Choose a file"),
        "Add files": msg("Choose a file"),
        "Drag and drop a file here": msg("Drop the file here"),
        "{size}MB per file": msg("Up to {size} MB"),
        "Remove {name}": _REMOVE,
        "Error: ": NOTHING,
        "Error": NOTHING,
        "{type} files are not allowed.": msg("This type of file cannot be loaded here."),
        "File must be {size} or smaller.": msg("This file is too large."),
        "Only one file is allowed.": msg("Load one file at a time."),
    },
    "[data-testid=stSelectbox] button, [data-testid=stMultiSelect] button, [data-testid=stMultiSelectTagsContainer]": {
        "Open": msg("Show the choices"),
        "Clear value": _CLEAR,
        "Clear all": _CLEAR,
        "Selected values": msg("Your choices"),
        "Remove {name}": _REMOVE,
    },
    "[data-testid=stSelectboxVirtualDropdown], [data-testid=stMultiSelectDropdown]": {
        "No results": msg("Nothing matches"),
        "Select all": msg("Select all"),
        "Select {number} matches": msg("Select all that match"),
        "Add: {words}": msg("Add: {words}"),
    },
    "[data-testid=stTooltipIcon]": {"Help for {label}": msg("Help for {label}")},
    "[data-testid=stTextInputRootElement] button": {
        "Show password": msg("Show the passphrase"),
        "Hide password": msg("Hide the passphrase"),
    },
    "[data-testid=InputInstructions]": {"Press Enter to {what}": msg("Press Enter")},
    "[data-testid=stNumberInputContainer], [data-testid=stTooltipErrorContent]": {
        "Decrement": msg("One less"),
        "Increment": msg("One more"),
        "Clear value": _CLEAR,
        "{start}enter a value between {low} and {high}.": msg("Give a number from {low} to {high}."),
        "{start}Date set outside allowed range{rest}": msg("That date is too early or too late."),
    },
    "[data-testid=stDateInputField], [data-testid=stDateInputCalendar]": {
        "dd": msg_as("in an empty date box", "dd"),
        "mm": msg_as("in an empty date box", "mm"),
        "yyyy": msg_as("in an empty date box", "yyyy"),
        "day, {label}": msg("day, {label}"),
        "month, {label}": msg("month, {label}"),
        "year, {label}": msg("year, {label}"),
        "Empty": msg_as("a box", "Empty"),
        "Choose date": msg("Choose date"),
        "Clear date": _CLEAR,
        "Previous month": msg("Previous month"),
        "Next month": msg("Next month"),
    },
    "[data-testid=stTimeInputTimeDisplay], [data-testid=stTimeInput] button": {
        "HH": msg_as("in an empty time box", "HH"),
        "mm": msg_as("in an empty time box", "mm"),
        "hour, {label}": msg("hour, {label}"),
        "minute, {label}": msg("minute, {label}"),
        "Empty": msg_as("a box", "Empty"),
        "Clear time": _CLEAR,
    },
    "[data-testid=stElementToolbar], [data-testid=stTooltipContent]": {
        "Fullscreen": msg("Fill the screen"),
        "Fullscreen: {picture}": msg("Fill the screen"),
        "Close fullscreen": msg_as("button", "Close"),
        "Search": msg_as("button", "Search"),
        "Show/hide columns": msg("Show or hide columns"),
    },
    # Until its map has loaded and given it a title.
    "iframe": {"streamlit_folium.st_folium": msg("Map")},
    "[data-testid=stProgress]": {"progress": msg("Working")},
    "[data-testid=stDialog]": {
        "Connection error": msg_as("the app does not answer", "No answer"),
        "Close": msg_as("button", "Close"),
    },
}
"""By where on the page they stand, so that nobody's own words are replaced. A {name} stands for any text."""


def replace(app: Language, page: Language, *, is_shared: bool) -> None:
    """Tell the browser the language of the app and of the open page, and have it replace Streamlit's words."""
    no_answer = dict.fromkeys(_NO_ANSWER, _OUT_OF_REACH if is_shared else NOT_RUNNING)
    scopes = _WORDS | {"[data-testid=stDialog], [data-testid=stTooltipContent]": no_answer}
    data = {
        "app": {"lang": app.code, "dir": app.direction},
        "page": {"lang": page.code, "dir": page.direction},
        # Dates and numbers have the same digits everywhere.
        "browser": f"{str(app.locale).replace('_', '-')}-u-nu-latn",
        "words": {where: [(english, app(ours)) for english, ours in words.items()] for where, words in scopes.items()},
    }
    component("language")(key="language-of", data=data)
