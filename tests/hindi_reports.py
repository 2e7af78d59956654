"""An export with no Latin letter in it, made of the project's model-written Hindi stories."""

import numpy as np
import pandas as pd

from safecity.paths import asset

PLACES = {"दादर स्टेशन": (19.018, 72.843), "नया बाज़ार": (19.03, 72.86), "गांधी चौक": (19.05, 72.84), "पीपल पार्क": None}
TAGS = {"commenting": "फब्तियाँ", "ogling": "घूरना", "groping": "छूना", "stalking": "पीछा करना"}


def hindi_export(size=150):
    """It has a title, phones, repeats, a stray point and a name with no point, so that pages have much to say."""
    stories = pd.read_csv(asset("behaviour/stories/hi.csv")).fillna("")
    stories = stories[~stories["text"].str.contains("[A-Za-z]")]
    chance, rows = np.random.default_rng(0), []
    for at in range(size):
        first, second = stories.iloc[at % len(stories)], stories.iloc[(7 * at + 3 + at // len(stories)) % len(stories)]
        place = list(PLACES)[min(int(chance.exponential(1.6)), 3)]
        point = PLACES[place] and np.round(PLACES[place] + chance.normal(0, 0.0005, 2), 5)
        day = pd.Timestamp("2024-01-13") + pd.Timedelta(days=int(chance.integers(600)))
        hour = int(chance.integers(18, 22) if place == "दादर स्टेशन" else chance.integers(6, 23))
        rows.append(
            {
                "क्या हुआ": f"{first['text']} {second['text']}",
                "तारीख": f"{day:%d/%m/%Y}",
                "समय": f"{hour}:{int(chance.integers(60)):02}",
                "जगह": place,
                "अक्षांश": "" if point is None else point[0],
                "देशांतर": "" if point is None else point[1],
                "उत्पीड़न का प्रकार": ", ".join(word for name, word in TAGS.items() if name in first["yes"]),
                "मोबाइल": "0000000000",
                "पुलिस को बताया": "नहीं" if at % 4 else "हाँ",
            }
        )
    rows[5] |= {"अक्षांश": 0, "देशांतर": 0}
    return ("सर्वेक्षण,,,,,,,,\r\n" + pd.DataFrame([*rows, rows[9]]).to_csv(index=False)).encode("utf-8-sig")
