"""What a message says, once locations, contacts, pleasantries and the app's own words are taken out."""

from typing import NamedTuple

import regex as re

from safecity.intake.map_links import point_in
from safecity.reports.reading.values.points import Point
from safecity.reports.spelling import plain

NUMBER_REMOVED, ADDRESS_REMOVED = "[number removed]", "[email removed]"
_LINK = re.compile(r"(?:\b\w+: ?)?(https?://\S+|geo:\S+)", re.IGNORECASE)
_PAIR = re.compile(r"(?<![\d.])-?\d{1,2}\.\d{4,} ?, ?-?\d{1,3}\.\d{4,}")
_ATTACHED = re.compile(
    r"^<[^<>\n]+>$|<[^<>\n]+: [^<>\n]+\.\w{3,4}>"
    r"|^.+\.(?:jpe?g|png|webp|gif|mp4|3gp|opus|m4a|mp3|aac|pdf|vcf|docx?) \(.+\)$"
    r"|(?:^| )(?:image[mn]?|audio|áudio|v[ií]deo|vidéo|bild|sticker|gif|documento?|contact card)"
    r" (?:omitted|omitid[oa]|ocultad[oa]|weggelassen|absente?|omise?)$",
    re.IGNORECASE | re.MULTILINE,
)
_EDITED = re.compile(r" ?<[^<>\n]*(?:edit|modifi|bearbeitet|एडिट|बदला|تعديل)[^<>\n]*>$", re.IGNORECASE)
_NOTICE = re.compile(
    r"null|(?:this message was deleted|you deleted this message|waiting for this message.*|live location shared"
    r"|missed (?:voice|video) call|(?:messages and calls are|messages to this \w+ are now secured with) end-to-end.*"
    r"|se elimino este mensaje|eliminaste este mensaje|(?:video)?llamada (?:de voz )?perdida"
    r"|(?:esta )?mensagem (?:foi )?apagada|chamada de (?:voz|video) perdida|ce message a ete supprime"
    r"|appel (?:vocal|video) manque|diese nachricht wurde geloscht|verpasster (?:sprach|video)anruf"
    r"|यह मैसेज (?:डिलीट|मिटा) .*|تم حذف هذه الرسالة)\.?"
)
_PLEASANTRIES = frozenset(
    plain(
        """hi hii hiii hello helo hey hai good morning afternoon evening night there dear all everyone team sir
        madam maam mam didi yes yeah yep no ok okay k sure fine thanks thank thx you u so very much a lot please
        pls bye welcome i am im m safe now hola buenos buenas días tardes noches sí gracias muchas vale adiós
        por favor olá oi bom boa dia tarde noite sim não obrigada obrigado muito tchau bonjour bonsoir salut oui
        non merci beaucoup hallo guten morgen tag abend ja nein danke vielen dank tschüss namaste namaskar ji
        haan han nahi nahin theek thik shukriya dhanyavad नमस्ते नमस्कार हेलो जी हाँ हां नहीं ठीक है धन्यवाद
        शुक्रिया salam assalamualaikum مرحبا أهلا السلام عليكم صباح مساء الخير نعم لا شكرا جزيلا تمام habari
        jambo asante sana ndiyo hapana sawa"""
    ).split()
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_MOMENT = (
    r"(?<![\d+(])(?:\d\d?(?P<sign>[./-])\d\d?(?P=sign)(?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d"
    r"|\d\d?/\d\d?(?:/\d\d)?|\d\d?:\d\d)(?![\d]|[./-]\d)"
)
_NUMBER = re.compile(
    rf"{_MOMENT}(*SKIP)(*FAIL)|(?:(?:https?://)?wa\.me/|@)?"
    rf"\+?\(?\d(?:[ ().\p{{Pd}}]{{0,3}}(?!{_MOMENT})\d|/\d(?=\d{{4}})){{6,}}"
)
_SHORT_DATE = re.compile(r"\d\d?([.-])\d\d?\1\d\d \d\d?|(?:19|20)\d\d ?\p{Pd} ?(?:19|20)\d\d")


class Said(NamedTuple):
    """The content of one message."""

    words: str = ""
    point: Point | None = None
    has_attachment: bool = False


def what_it_says(text: str, *, by_app: bool = False) -> Said:
    """Take a message apart. Its words are "" if they only greet, thank or agree.

    >>> what_it_says("location: https://maps.google.com/?q=16.5,73.25"), what_it_says("Thank you!").words
    (Said(words='', point=(16.5, 73.25), has_attachment=False), '')
    """
    point = None
    for found in (*_LINK.finditer(text), *_PAIR.finditer(text)):
        if read := point_in(found[1] if found.groups() else found[0]):
            point, text = point or read, text.replace(found[0], "")
    text, attachments = _ATTACHED.subn("", _EDITED.sub("", text))
    words = "" if by_app or _NOTICE.fullmatch(plain(text.strip())) else without_contacts(text).strip()
    spoken = re.findall(r"[\p{L}\p{M}\p{N}]+", plain(words.replace(NUMBER_REMOVED, "")))
    return Said("" if _PLEASANTRIES.issuperset(spoken) else words, point, bool(attachments))


def without_contacts(text: str) -> str:
    """Take out email addresses, and every number of seven digits or more that is no date or time.

    >>> without_contacts("On 14.03.2026 at 20:15, bus 340. Call +44 (0)7700 900456")
    'On 14.03.2026 at 20:15, bus 340. Call [number removed]'
    """
    text = _EMAIL.sub(ADDRESS_REMOVED, text)
    return str(_NUMBER.sub(lambda found: found[0] if _SHORT_DATE.fullmatch(found[0]) else NUMBER_REMOVED, text))
