from datetime import date

import pytest

from safecity.drafting.particulars import read_particulars

TODAY = date(2026, 7, 1)


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("at about 9:40 pm I was waiting", "21:40"),
        ("It was around 2 a.m. near the mill.", "02:00"),
        ("He rang the bell at about three in the morning.", "03:00"),
        ("It was at 7:30 in the evening.", "19:30"),
        ("It was 14/03/2026 at 21:05.", "21:05"),
        ("at 09:30 at night", "21:30"),
        ("at 01:15 at night", "01:15"),
        ("Last night around 9.30 he came", "21:30"),
        ("Me siguió a las 09:30 de la noche.", "21:30"),
        ("a las 9 de la noche", "21:00"),
        ("Il m'a suivie vers 21h30", "21:30"),
        ("रात 08:30 बजे उसने पीछा किया", "20:30"),
        ("शाम को करीब ६ बजे", "18:00"),
        ("raat ko 10 baje", "22:00"),
        ("It was half past nine at night.", "21:30"),
        ("at quarter to 12 pm, or ten past 8 in the evening", "11:45 20:10"),
        ("at nine thirty pm, 8 15 pm or 745pm", "21:30 20:15 19:45"),
        ("a las 9 y media de la noche", "21:30"),
        ("कल रात साढ़े 9 बजे", "21:30"),
        ("शाम पौने 8 बजे", "19:45"),
        ("um halb 9 abends", "20:30"),
        ("He stared at 08:15.", "08:15 20:15"),
        ("I left the office at 4 pm. Around midnight he followed me.", "16:00 00:00"),
        ("I am 19 am I not, and paid 12.50 on 14.03.2026.", ""),
        ("I saw two in the morning and one at night, in the afternoon heat.", ""),
    ],
)
def test_clock_times_are_read_with_the_words_beside_them(story, expected):
    assert " ".join(f"{each.value:%H:%M}" for each in read_particulars(story, TODAY).clocks) == expected


@pytest.mark.parametrize(
    ("story", "language", "expected"),
    [
        ("It was March 14th, 2026.", "en", "2026-03-14"),
        ("On 2026-03-04 he stared.", "en", "2026-03-04"),
        ("It was 04/03/2026.", "en", "2026-03-04 2026-04-03"),
        ("Fue el 14 de marzo de 2026.", "es", "2026-03-14"),
        ("14/03/2026 ...", "und", "2026-03-14"),
        ("It was 14/03/26. Ring 06.12.10.11.12", "en", "2026-03-14"),
        ("I joined on 3 June 2025. On Friday 5 December he locked the cab.", "en", "2025-06-03 2025-12-05"),
        ("It was Jun 2nd, or 31 June. My birthday is 4 May. The other 2 may know.", "en", "2026-06-02"),
        ("El 14 de marzo me siguió.", "es", "2026-03-14"),
        ("१४ मार्च को", "hi", "2026-03-14"),
        ("I go there every Monday. Last Thursday he was there.", "en", "2026-06-25"),
        ("Yesterday he sat down.", "en", "2026-06-30"),
        ("The day before yesterday he sat down.", "en", "2026-06-29"),
        ("I was born on 21 March 2004, and on 14 March 2026 he hit me.", "en", "2026-03-14"),
        ("I will be 18 on 14 March 2030. It may be in May.", "en", ""),
    ],
)
def test_dates_are_read_in_every_way_that_they_could_be_meant(story, language, expected):
    assert " ".join(str(each.value) for each in read_particulars(story, TODAY, language).days) == expected


def test_each_mention_shows_the_words_that_it_comes_from():
    story = "I joined my job on 15 June 2026. I had lunch at City Centre mall. He shouted outside Ramesh's house."
    days, _, places = read_particulars(story, TODAY)
    assert days == ((date(2026, 6, 15), "I joined my job on 15 June 2026."),)
    assert places == (("City Centre mall", "I had lunch at City Centre mall."),)
    (far,) = read_particulars("and so on " * 30 + "at 4 pm he came", TODAY).clocks
    assert far.words == "…on and so on and so on at 4 pm he came"
