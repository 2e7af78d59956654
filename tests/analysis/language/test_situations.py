"""Situations in model-written sentences."""

import pandas as pd
import pytest

from safecity.analysis.situations import NEXT, all_situations, find_situations, offered
from safecity.analysis.situations.counting import situation_shares
from safecity.analysis.situations.what_next import PARTS, by_part, in_short
from safecity.analysis.situations.word_lists import LANGUAGES, word_list
from safecity.models.readable import with_translations
from safecity.research import situation_precision
from toys import table, view_of

CASES = {
    # What is found, and after a minus what must not be.
    "Two lads on a scooter slowed down beside me.": "two_wheeler -own_vehicle",
    "I was riding my scooter when a man shouted.": "own_vehicle -two_wheeler",
    "I was waiting at the bus stop.": "bus_stop waiting -bus",
    "I didn’t go to the police.": "no_police -went_to_police",
    "I did not go to the police at first. A week later I went to the police.": "went_to_police -no_police",
    "I should have gone and told the police.": "-went_to_police",
    "I said that I will call the police.": "-went_to_police -no_police",
    "We went to the police station. They refused to write it down.": "went_to_police turned_away -station",
    "The conductor pinched my arm.": "conductor pinching -someone_helped",
    "A man pinched me and the conductor scolded him.": "someone_helped -conductor",
    "I told my teacher that a man had followed me.": "told_staff following -teacher",
    "Not one of the passengers helped me.": "nobody_helped -someone_helped",
    "He never touched me, but he whistled.": "whistling -touching",
    "He said nothing. Touching is his way.": "touching",
    "Men had got into the ladies' compartment.": "womens_carriage",
    "bheed wali bus me ek aadmi ne chutki kaati, kisi ne madad nahi ki": "crowd bus pinching nobody_helped",
    "main police ke paas nahi gayi": "no_police -went_to_police",
    "बाइक सवार लड़कों ने सीटी बजाई। मैं पुलिस के पास नहीं गई।": "two_wheeler whistling no_police -went_to_police",
    "मेट्रो में बहुत भीड थी": "train crowd",
    "उसने बस इतना कहा कि चलो": "-bus",
    "बसमध्ये खूप गर्दी होती आणि कोणीही मदत केली नाही.": "bus crowd nobody_helped -someone_helped",
    "तो माझ्या शेजारी बसला होता.": "-bus",
    "बसमा खलासीले मलाई छोयो। म प्रहरीकहाँ गइनँ।": "bus conductor touching no_police -went_to_police",
    "उसले लुकेर भिडियो खिच्यो।": "photos -crowd",
    "كنت في عربية السيدات بالمترو والدنيا زحمه": "womens_carriage crowd -car",
    "لما رحت للقسم الظابط رفض يعمل محضر": "went_to_police turned_away",
    "مبلغتش ومحدش ساعدني": "no_police nobody_helped -someone_helped",
    "لم أذهب إلى الشُّرطة": "no_police -went_to_police",
    "En el autobús lleno nadie me ayudó y no denuncié.": "bus crowd nobody_helped no_police -someone_helped",
    "EN EL AUTOBUS NADIE ME AYUDO": "bus nobody_helped",
    "Un hombre en un auto me siguió.": "car following -rickshaw",
    "No ônibus lotado uma senhora me defendeu, e fui à delegacia.": "bus crowd someone_helped went_to_police",
    "Je n'ai pas porté plainte car j'avais peur.": "no_police afraid -went_to_police -car",
    "Il était en train de me suivre dans la rue.": "following -train",
    "Kondakta alinishika kwenye matatu, lakini sikuripoti.": "conductor touching bus no_police",
    "Hakunishika, alinitukana tu.": "insults -touching",
    # Whoever writes the log is not the harasser.
    "The guard reported a man touching passengers.": "touching -officer",
    "The guard touched me at the gate.": "officer",
    "El vigilante reporta que un hombre miraba a las pasajeras.": "-officer",
    "El policía recibió la queja de una mujer acosada por un vendedor.": "shopkeeper -officer",
    "أبلغ فرد الأمن عن رجل يحدق في السيدات على الرصيف": "staring -officer -street",
    "أفادت بتعرضها للتحرش وقام أمين الشرطة بضبط المتهم": "caught -officer",
    "O guarda relatou que um homem tocou uma passageira.": "-officer",
    "Le policier a signalé un homme qui suivait une femme.": "-officer",
    # Being turned away is seldom told in those words.
    "I told the guard and he just shrugged.": "told_staff turned_away",
    "The officer would not take my statement.": "turned_away",
    "Fui con el policía y me dijo que no podía hacer nada.": "went_to_police turned_away",
    "رحت لأمين الشرطة قالي معلش روحي بيتك": "went_to_police turned_away",
    "I did not report it because the police never do anything.": "no_police -turned_away",
    "No denuncié porque la policía no hace nada.": "no_police -turned_away",
    "The women-only car was packed, and everyone looked the other way.": "womens_carriage crowd nobody_helped -car",
    "Me tocó esperar cuarenta minutos el tren.": "-touching",
    "Alguien me metió la mano bajo la falda.": "touching -clothes_pulled",
}


@pytest.fixture(scope="module")
def found():
    return find_situations(pd.Series(list(CASES), list(CASES)))


@pytest.mark.parametrize("story", CASES)
def test_what_is_found_in_a_story(story, found):
    wanted = {key.lstrip("-"): key[0] != "-" for key in CASES[story].split()}
    assert found.loc[story, list(wanted)].to_dict() == wanted


def test_no_story_has_a_say_in_its_neighbours_answers(found):
    assert find_situations(pd.Series(list(CASES), list(CASES))[::-1])[::-1].equals(found)
    cut = find_situations(pd.Series(["We went to the police", "They refused. I said no", "Whistling all day"]))
    assert (cut["turned_away"].sum(), cut["whistling"].tolist()) == (0, [False, False, True])


def test_a_story_in_no_listed_language_has_no_answers_unless_it_is_translated():
    reports = pd.DataFrame(
        {
            "text": ["Ein Mann hat mich in der Bar angefasst."] * 2 + ["Он схватил меня в автобусе, OK", "", "N/A"],
            "translation": ["", "A man touched me in the bar.", "", "", ""],
        }
    )
    assert find_situations(with_translations(reports))["liquor_shop"].tolist() == [pd.NA, True, pd.NA, pd.NA, pd.NA]
    assert find_situations(pd.Series([], dtype="str")).shape == (0, len(offered()))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_words_for_every_situation(language):
    assert {key for key, rule in word_list(language).rules.items() if rule.patterns} == set(all_situations())


def test_a_situation_is_offered_exactly_where_its_stored_verdicts_pass():
    verdicts = situation_precision.stored_verdicts()
    passes = situation_precision.precision(verdicts.query("spent == 0")[["situation", "id"]], verdicts)["passes"]
    assert set(passes.index[passes]) == set(offered())


def test_the_stored_verdicts_are_on_the_finds_of_todays_word_lists(corpus):
    verdicts = situation_precision.stored_verdicts()
    figures = situation_precision.precision(situation_precision.finds_to_judge(corpus.reports, verdicts), verdicts)
    assert figures["unjudged"].sum() == 0


def test_what_happened_next_takes_silence_for_neither_yes_nor_no():
    assert {key for keys in PARTS.values() for key in keys} == {
        key for key, each in all_situations().items() if each.group == NEXT
    }
    endings = ["I did not go to the police."] * 4 + ["I went to the police."] * 2 + ["It was raining."] * 14
    view = view_of(table([*(f"Story {number}: he stared. {end}" for number, end in enumerate(endings)), ""]))
    shares = situation_shares(find_situations(view.table["text"]), view.counted)
    assert in_short(shares) == [
        "Stories that tell what happened next: 6 of 20.",
        "Of the 6 stories that say whether anyone went to the police, 4 say that nobody did.",
    ]
    assert {key: share.part for key, share in by_part(shares)["The police and people in charge"].items()} == {
        "went_to_police": 2,
        "no_police": 4,
    }
