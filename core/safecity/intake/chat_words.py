"""What a message says, once locations, contacts, pleasantries and the app's own words are taken out."""

from contextlib import suppress
from typing import NamedTuple

import regex as re

from safecity.errors import SafeCityError
from safecity.reports.place_list import read_typed_point
from safecity.reports.reading.values.points import Point
from safecity.reports.spelling import plain

NUMBER_REMOVED = "[number removed]"
ADDRESS_REMOVED = "[email removed]"
_LINK = re.compile(r"(?:^\w+: ?)?(https?://\S+|geo:\S+)", re.IGNORECASE | re.MULTILINE)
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
    r"null|(?:this message was deleted(?: by .*)?|you deleted this message(?: as admin)?|waiting for this message.*"
    r"|live location shared|missed (?:voice|video) call|(?s:poll:\n.*\noption: .*)"
    r"|(?:messages and calls are|messages to this \w+ are now secured with) end-to-end.*"
    r"|se elimino este mensaje|eliminaste este mensaje|este mensaje fue eliminado|esperando (?:el|este) mensaje.*"
    r"|(?:video)?llamada (?:de voz )?perdida|ubicacion en tiempo real compartida"
    r"|(?:esta )?mensagem (?:foi )?apagada|voce apagou esta mensagem|chamada de (?:voz|video) perdida"
    r"|localizacao (?:em tempo real|atual) compartilhada"
    r"|ce message a ete supprime|vous avez supprime ce message|appel (?:vocal|video) manque"
    r"|diese nachricht wurde geloscht|du hast diese nachricht geloscht|verpasster (?:sprach|video)anruf"
    r"|(?:यह|आपने यह) (?:मैसेज|संदेश) (?:डिलीट|मिटा|हटा)\w* .{0,20}|(?:تم حذف|لقد حذفت) هذه الرسالة)[.।]?"
)
_HELPING = re.compile(
    r"(?:^|[.,!?¿¡،।] ?)(?:thanks?(?: you)?(?: so much)? for (?:telling|sharing|report|writing|contacting|reaching)"
    r"|are you safe|we(?: are|['’]re) (?:so |very )?sorry|(?:i(?: am|['’]m) )?(?:so )?sorry to hear|welcome to"
    r"|(?:you can |please )tell us|gracias por (?:contar|compartir|escribir)|estas a salvo|lo sentimos"
    r"|obrigad[ao] por (?:nos )?(?:contar|compartilhar)|sentimos muito|merci de nous avoir|nous sommes desole"
    r"|danke, dass (?:du|sie)|es tut uns leid|(?:हमें )?बताने के लिए|क्या आप (?:अब )?सुरक्षित|شكرا (?:لتواصلك|لمشاركتك))"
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
_GAP = r"(?:[\p{Cf}\ufe0f\u20e3]*+(?:[\s()._*~\p{Pd}]{0,5}|(?<=\d{3}) ?/ ?|(?<=\d{4}), ?(?=\d{4}))\p{Cf}*+)"
"""What people put between a phone number's digits, with the marks that make them bold or turn them into emoji."""
_NUMBER = re.compile(
    rf"{_MOMENT}(*SKIP)(*FAIL)|(?:(?:https?://)?wa\.me/|@)?\+?\(?\d(?:{_GAP}(?!{_MOMENT})\d){{6,}}[\ufe0f\u20e3]*"
)
_YEAR = r"(?:19|20)\d\d"
_HOUR = r"(?:[01]?\d|2[0-3])"
_NO_CONTACT = re.compile(
    rf"\d\d?([.-])\d\d?\1\d\d {_HOUR}(?:\.[0-5]\d)?|[0-3]?\d [01]?\d {_YEAR}|{_YEAR}(?:(?: ?\p{{Pd}}|,) ?{_YEAR})+"
    rf"|{_HOUR}\.[0-5]\d ?\p{{Pd}} ?{_HOUR}\.[0-5]\d|\d{{3,4}}/{_YEAR}"
)
"""Dates, spans of years or of hours, and a police file's number, which have as many digits as a phone's."""


class Content(NamedTuple):
    """The content of one message."""

    words: str = ""
    point: Point | None = None
    has_attachment: bool = False


def what_it_says(text: str, *, by_app: bool = False) -> Content:
    """Take a message apart. Its words are "" if they only greet, thank or agree.

    >>> what_it_says("location: https://maps.google.com/?q=16.5,73.25"), what_it_says("Thank you!").words
    (Content(words='', point=(16.5, 73.25), has_attachment=False), '')
    """
    point = None
    for found in (*_LINK.finditer(text), *_PAIR.finditer(text)):
        with suppress(SafeCityError):
            latitude, longitude = read_typed_point(found[1] if found.groups() else found[0])
            point, text = point or (latitude, longitude), text.replace(found[0], "")
    text, attachments = _ATTACHED.subn("", _EDITED.sub("", text))
    words = "" if by_app or _NOTICE.fullmatch(plain(text.strip())) else without_contacts(text).strip()
    spoken = re.findall(r"[\p{L}\p{M}\p{N}]+", plain(words.replace(NUMBER_REMOVED, "")))
    return Content("" if _PLEASANTRIES.issuperset(spoken) else words, point, bool(attachments))


def is_a_helpers(words: str) -> bool:
    """Tell whether words are those with which a group greets or answers someone who reports.

    >>> is_a_helpers("Hello. Thank you for telling us"), is_a_helpers("He asked: are you safe at home?")
    (True, False)
    """
    return _HELPING.search(plain(words)) is not None


def without_contacts(text: str) -> str:
    """Take out email addresses, and every number of seven digits or more that is no date or time.

    >>> without_contacts("On 14.03.2026 at 20:15, bus 340. Call +44 (0)7700 900456")
    'On 14.03.2026 at 20:15, bus 340. Call [number removed]'
    """
    text = _EMAIL.sub(ADDRESS_REMOVED, text)
    return str(_NUMBER.sub(lambda found: found[0] if _NO_CONTACT.fullmatch(found[0]) else NUMBER_REMOVED, text))
