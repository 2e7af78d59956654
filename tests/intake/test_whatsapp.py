from datetime import date, datetime, time
from pathlib import Path

import pytest

from safecity.errors import SafeCityError
from safecity.intake.chat_words import what_it_says, without_contacts
from safecity.intake.inbox import Inbox
from safecity.intake.servers.kobo_export import as_zip
from safecity.intake.whatsapp import chat_in, read_chat
from safecity.reports.reading import read_file

ANDROID = Path(__file__).with_name("whatsapp-android.txt").read_text("utf-8")
HER = "\u202a+44\xa07700\xa0900123\u202c"
IPHONE = (
    f"[3/12/26, 6:02:10\u202fPM] {HER}: \u200eMessages and calls are end-to-end encrypted.\r\n"
    f"[3/12/26, 6:02:11\u202fPM] {HER}: Hi 👋\r\n"
    f"[3/12/26, 6:04:00\u202fPM] {HER}: I want to report something. A man followed me from the ferry\n"
    "all the way to the clock tower and kept asking for my number\r\n"
    f"\u200e[3/12/26, 6:05:00\u202fPM] {HER}: \u200eLocation: https://maps.google.com/?q=16.54332,73.37430\r\n"
    "[3/12/26, 6:09:00\u202fPM] Our group: Thank you for telling us. Are you safe now?\r\n"
    "\u200e[3/14/26, 9:41:00\u202fAM] ~\u202fMeena: \u200e<attached: 00000012-PHOTO-2026-03-14.jpg>\r\n"
    "[3/14/26, 9:42:00\u202fAM] ~\u202fMeena: Yesterday around 8 pm two boys on a bike grabbed my scarf near the "
    "underpass. Call me on 07700 900456 \u200e<This message was edited>\r\n"
)
FILES = {
    "WhatsApp Chat.txt": ANDROID.encode(),
    "saved by Notepad.txt": ANDROID.replace("\n", "\r\n").encode("utf-16"),
    "renamed.csv": ANDROID.encode("utf-8-sig"),
    "WhatsApp Chat.zip": as_zip({"12-PHOTO.jpg": b"\xff\xd8", "list.csv": b"a,b\n1,2", "_chat.txt": IPHONE.encode()}),
}


def opened(chat):
    inbox = Inbox(chat)
    inbox.ours = inbox.likely_ours
    return inbox


@pytest.mark.parametrize("name", FILES)
def test_a_chat_holds_two_candidates_one_with_a_point_and_no_number(name):
    inbox = opened(read_chat(FILES[name], name))
    first, second = inbox.candidates()
    assert inbox.ours == ["Our group"]
    assert first.story == (
        "I want to report something. A man followed me from the ferry\n"
        "all the way to the clock tower and kept asking for my number"
    )
    assert (first.points, first.sent) == ([(16.54332, 73.3743)], datetime(2026, 3, 12, 18, 4))
    assert second.story.endswith("near the underpass. Call me on [number removed]")
    assert (second.points, second.attachments) == ([], 1)
    assert inbox.senders[first.sender] == "…123"
    assert (first.particulars.days, second.particulars.days[0].value) == ((), date(2026, 3, 13))
    assert second.particulars.clocks[0].value == time(20)


@pytest.mark.parametrize("name", FILES)
def test_the_plain_reader_never_takes_a_chat_for_reports(name):
    with pytest.raises(SafeCityError, match=r"(?s)is a WhatsApp chat.*safecity inbox"):
        read_file(FILES[name], name)


@pytest.mark.parametrize(
    "text",
    [
        "13/03/2026, 10:00 - +44 7700 900123 joined using this group's invite link\n" * 300,
        ANDROID.partition("\n")[0] + "\n13/03/2026, 10:00 - Asha added Meena" * 300,
        "[13/03, 10:00 pm] Asha: He stared at me on the bus\n",
    ],
    ids=["numbers join", "names join", "copied"],
)
def test_nor_one_with_no_message_that_can_be_read(text):
    with pytest.raises(SafeCityError, match="is a WhatsApp chat"):
        read_file(text.encode(), "chat.txt")
    with pytest.raises(SafeCityError, match="no message with a full date"):
        read_chat(text.encode(), "chat.txt")


def test_dated_stories_are_no_chat():
    stories = "".join(f"1{day}/03/2026 18:02 - A man followed me home from the ferry again\n" for day in range(3, 8))
    content = f"{stories}19/03/2026 18:02 - He said: come with me\n".encode()
    assert len(read_file(content, "stories.txt").reports) == 6
    with pytest.raises(SafeCityError, match="not an exported WhatsApp chat"):
        read_chat(content, "stories.txt")


@pytest.mark.parametrize(
    "stamp",
    [
        *("28/03/2025, 21:29 - ", "3/28/25, 9:29\u202fPM - ", "28/3/2025, 9:29\xa0p.\xa0m. - ", "28.03.25, 21:29 - "),
        *("2025-03-28, 9:29 p.m. - ", "2025/03/28, 21:29 - ", "28-03-2025 21:29 - ", "28/03/25 21.29 - "),
        *("[28/03/2025 21:29:05] ", "[28.03.25, 21:29:05] ", "[2025/3/28 下午9:29:05] ", "2025. 3. 28. 오후 9:29 - "),
        *("٢٨\u200f/٣\u200f/٢٠٢٥، ٩:٢٩ م - ", "28/3/25, रात 9:29 - ", "28.03.25, 9:29 abends - ", "28/3/2568 21:29 - "),
        *("28.03.2025 г., 21:29 - ", "[9:29 pm, 28/03/2025] ", "28/3/25, 9:29 अपराह्न - "),
    ],
)
def test_every_locales_stamp_gives_the_same_message(stamp):
    chat = read_chat(f"{stamp}Asha: He stared\n{stamp}Asha added Meena".encode(), "chat.txt")
    ((message,), (order,)) = chat.messages, chat.orders
    assert (message.sent(order), message.sender, message.text) == (datetime(2025, 3, 28, 21, 29), "Asha", "He stared")


@pytest.mark.parametrize(
    ("half", "hour"), [("in the afternoon", 14), ("in the morning", 2), ("at night", 2), ("de la madrugada", 2)]
)
def test_a_half_of_the_day_in_many_words_begins_a_message_too(half, hour):
    chat = chat_in(f"27/03/2025, 9:29 pm - Zoya: He hit me\n28/03/2025, 2:41 {half} - Asha: He stared")
    assert [(each.sender, each.minutes // 60) for each in chat.messages] == [("Zoya", 21), ("Asha", hour)]


@pytest.mark.parametrize(
    ("days", "orders"),
    [
        (["04/03/2026"], ["day-first", "month-first"]),
        (["04/03/2026", "01/04/2026"], ["day-first"]),
        (["03/04/26", "04/01/26"], ["month-first"]),
        (["03/03/2026"], ["day-first"]),
        (["24/03/15", "24/03/20"], ["day-first", "year-first"]),
    ],
)
def test_dates_are_asked_about_only_if_two_orders_fit(days, orders):
    chat = chat_in("\n".join(f"{day}, 10:00 - Asha: He stared" for day in days))
    assert (chat.orders, Inbox(chat, ours=[]).is_settled) == (orders, len(orders) == 1)


def test_a_later_export_offers_only_what_is_new_even_from_another_phone():
    seen = {part.mark for each in opened(chat_in(ANDROID)).candidates() for part in each.parts}
    later = opened(chat_in(IPHONE + "[3/14/26, 9:50:00 AM] ~ Meena: The bike was red\n"))
    assert [each.story for each in later.candidates(seen)] == ["The bike was red"]


def test_senders_are_kept_apart_and_a_pause_parts_what_she_may_join():
    chat = chat_in(
        '13/03/2026, 10:00 - Asha changed the subject to "Reports: March"\n'
        "13/03/2026, 10:00 - Asha: A man stared\n13/03/2026, 10:01 - Meena: Someone followed me\n"
        "13/03/2026, 10:02 - Asha: on the bus\n14/03/2026, 08:00 - Asha: 19.01780, 72.84780\n"
        "14/03/2026, 09:00 - Zoya: PTT-20260314-WA0001.opus (file attached)\n"
        "14/03/2026, 09:00 - Rani: This message was deleted\n"
    )
    inbox = Inbox(chat, ours=[])
    assert [each.story for each in inbox.candidates()] == ["A man stared\non the bus", "Someone followed me", ""]
    assert [each.sender for each in inbox.unheard()] == ["Zoya"]
    inbox.joined.add(inbox.candidates()[2].id)
    assert [each.points for each in inbox.candidates()] == [[(19.0178, 72.8478)], []]


@pytest.mark.parametrize(
    "number",
    [
        *("9820012345", "+91 98200-12345", "(020) 555-0142", "06.12.34.56.78", "९८२०० १२३४५", "0171/2345678"),
        *("@919820012345", "https://wa.me/919820012345", "98 20 01 23 45", "+1 (777) 777‑7777"),
        *("98200,12345", "98200_12345", "98200\n12345", "98200\u200b12345", "98200* *12345", "030 / 123 45 67"),
        *("0171/123 456", "".join(f"{digit}\ufe0f\u20e3" for digit in "9820012345")),
    ],
)
def test_no_phone_number_stays_in_a_story(number):
    cleaned = without_contacts(f"ring {number} 14/03/2026 or{number}.")
    assert cleaned == "ring [number removed] 14/03/2026 or[number removed]."


def test_nor_one_that_is_spread_over_two_messages():
    chat = chat_in("13/03/2026, 10:00 - Asha: He stared. Ring 98200\n13/03/2026, 10:00 - Asha: 12345")
    assert Inbox(chat, ours=[]).candidates()[0].story == "He stared. Ring [number removed]"


@pytest.mark.parametrize(
    ("said", "ours"),
    [
        (["Us: Hello, you can tell us here", "Meera: A man grabbed me", "Us: Where?"], ["Us"]),
        (["+91 98470 12345: He followed me", "Reena: He followed me too"], []),
        (["Meera: He hit me", "Asha: We are so sorry", "Zoya: Me too", "Bea: ¿Estás a salvo?"], ["Asha", "Bea"]),
        (["Us: Hi", "Meera: He followed me", "Meera: Are you safe to talk to?"], []),
    ],
)
def test_no_one_who_reports_is_taken_for_the_group(said, ours):
    assert Inbox(chat_in("\n".join(f"13/03/2026, 10:00 - {each}" for each in said))).likely_ours == ours


def test_two_people_who_send_the_same_in_one_minute_are_both_offered():
    said = ["Asha: <Media omitted>", "Zoya: <Media omitted>", "Asha: He hit me too", "Zoya: He hit me too"]
    inbox = Inbox(chat_in("\n".join(f"13/03/2026, 10:00 - {each}" for each in said)), ours=[])
    first, second = inbox.candidates()
    assert first.id != second.id
    assert inbox.candidates({part.mark for part in first.parts}) == [second]


@pytest.mark.parametrize(
    "notice",
    [
        *("This message was deleted by admin Asha", "यह संदेश हटा दिया गया था", "ubicación en tiempo real compartida"),
        *("POLL:\nShall we meet?\nOPTION: Monday (2 votes)", "Du hast diese Nachricht gelöscht."),
    ],
)
def test_the_apps_notices_say_nothing(notice):
    assert not any(what_it_says(notice))


def test_dates_times_and_short_numbers_stay():
    story = "On 14-03-2026 20:15 or 2026-03-14, or 14.03.26 20 h, in 2024-2025, bus 340, MH 12 AB 1234, Rs 5000."
    story += " From 20.00-21.30 on 14 03 2026 or 14.03.26 20.30, FIR 1234/2026, buses 340, 341, 342, Rs 1,000,000."
    assert without_contacts(story) == story
    assert what_it_says("It happened here: https://maps.google.com/?q=16.5,73.25").words == "It happened here:"
    assert what_it_says("No, he touched me").words == "No, he touched me"
