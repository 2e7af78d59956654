"""The launcher's small window: a splash while it works, or one sentence when it cannot."""

import sys
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from safecity.desktop import wording
from safecity.desktop.wording import say
from safecity.messages import Message

T = TypeVar("T")
_PAPER = "#FCFCFA"
_INK = "#22252E"
_BLUE = "#3F4A8A"
_WIDTH = 440


def while_showing(sentence: Message, work: Callable[[], T]) -> T:
    """Do some work behind a splash, and give its result. Closing the splash only hides it."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(work)
        if root := _window(sentence):
            from tkinter import ttk

            bar = ttk.Progressbar(root, mode="indeterminate", length=_WIDTH)
            bar.pack(pady=(12, 0))
            bar.start(15)
            root.protocol("WM_DELETE_WINDOW", root.withdraw)
            _centre(root)
            while wait([result], 0.02).not_done:
                root.update()
            bar.stop()
            root.destroy()
        return result.result()


def tell(sentence: Message, detail: str, log: Path | None = None) -> None:
    """Show a sentence over a path or an address that can be copied, until she closes it."""
    print(sentence, detail, file=sys.stderr)
    if root := _window(sentence):
        from tkinter import Frame, Text, ttk

        box = Text(root, width=1, height=3, wrap="char", font="TkTextFont", relief="flat", bg="#F0F0EC", fg=_INK)
        box.insert("1.0", detail)
        box.configure(state="disabled", padx=8, pady=6)
        box.pack(fill="x", pady=12)
        (row := Frame(root, bg=_PAPER, width=_WIDTH)).pack()
        if log:
            # Windows opens a plain path whatever letters her name has, but not always a file: address.
            target = str(log) if sys.platform == "win32" else log.as_uri()
            show = ttk.Button(row, text=say(wording.SHOW_LOG), command=lambda: webbrowser.open(target))
            show.pack(side="left", padx=6)
        (close := ttk.Button(row, text=say(wording.CLOSE), command=root.destroy)).pack(side="left", padx=6)
        close.focus_set()
        root.bind("<Escape>", lambda _: root.destroy())
        _centre(root)
        root.mainloop()


def _window(sentence: Message) -> Any:
    """Give a hidden window with the app's name and a sentence; None if there is no screen, or Tk cannot use it."""
    with suppress(Exception):
        import tkinter
        from tkinter import font, ttk

        root = tkinter.Tk(className="safecity-explorer")
        root.withdraw()
        root.title(wording.NAME)
        root.configure(bg=_PAPER, padx=32, pady=24)
        root.resizable(False, False)
        ttk.Style().configure("TProgressbar", background=_BLUE)
        family = font.nametofont("TkDefaultFont").actual("family")
        if (icon := Path(sys.prefix) / "icon.png").exists():
            root.iconphoto(True, picture := tkinter.PhotoImage(data=icon.read_bytes()))
            # Tk drops a picture that Python no longer holds.
            vars(root)["picture"] = small = picture.subsample(4)
            tkinter.Label(root, image=small, bg=_PAPER).pack()
        tkinter.Label(root, text=wording.NAME, font=(family, 17, "bold"), bg=_PAPER, fg=_BLUE).pack(pady=8)
        tkinter.Label(root, text=say(sentence), font=(family, 11), bg=_PAPER, fg=_INK, wraplength=_WIDTH).pack()
        return root
    return None


def _centre(root: Any) -> None:
    root.update_idletasks()
    left = (root.winfo_screenwidth() - root.winfo_reqwidth()) // 2
    root.geometry(f"+{left}+{(root.winfo_screenheight() - root.winfo_reqheight()) // 3}")
    root.deiconify()
    root.focus_force()
    root.update()
