"""Columns that identify people: names, logins, email addresses, phone numbers and street addresses.

They are judged on their distinct values, so it does not matter how often each repeats. A header alone is not
enough: `phone` may be yes or no, and `patient` may be in or out.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from regreport.reading.table import Column
from regreport.spec.names import words_of

_JUDGED_LEVELS = 200
_EMAIL = re.compile(r"[^\s@]@[^\s@]+\.[^\W\d]{2}")
# An opening +, ( or 0, or three groups, tell a phone number from a range such as 10000-20000.
_PHONE = re.compile(r"([+(0][\d ()./-]+|\d+([ .-]\d+){2,}|1[3-9]\d{9})( ?(x|ext\.?) ?\d+)?")
_DATE_OR_AMOUNT = re.compile(r"\d\d?[./-]\d\d?[./-]\d+|\d{4}[./-]\d\d?[./-]\d\d?|\(?[1-9]\d{0,2}([ .]\d{3})+\)?")
_STREET = re.compile(
    r"(?i)\b\d+[a-z]?,? (\S+ ){1,4}(st|street|ave?|avenue|rd|road|ln|lane|dr|drive|blvd|boulevard|way|ct|court|pl"
    r"|place|terrace|close|crescent|square|highway|hwy|parkway|circle|trail|row|gardens)\b|\bp\.? ?o\.? box \d"
    r"|(str\.?|straße|strasse|weg|platz|allee|gasse|straat|laan|gatan|vägen|vej|katu) \d|\d,? (rue|avenue|chemin) \w"
    r"|\b(calle|avenida|rua|via|viale|piazza|ul\.|ул\.) \D+ \d|[路街道巷弄].{0,6}\d+ ?[号號]"
)
_TITLE = re.compile(r"(?i)(^|, )(mr|mrs|ms|miss|dr|prof|herr|frau|mme)\.? \w")
_COMMON_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔"
    "谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万钱严武戴莫孔汤張劉陳楊黃趙吳孫"
)
_CHINESE_NAME = re.compile(f"[{_COMMON_SURNAMES}][一-鿿]?[^\\W省市县区镇乡村州山江河湖海东西南北色级类型等部科院店厂]")
_PARTICLES = {"de", "del", "della", "da", "di", "dos", "du", "la", "le", "van", "von", "der", "den", "bin", "al", "y"}

# These headers are matched against their words, joined by spaces.
_PHONE_HEADER = re.compile(
    r"phone|\b(tel|fax|whatsapp)\b|tel[eé]fon|^(mobile|cell|contact)( no| number)?$|电话|電話|手机|联系"
)
_ADDRESS_HEADER = re.compile(r"addr|ad+resse|anschrift|direcci[oó]n|residence|\bhome\b|地址|住址")
_NAME_HEADER = re.compile(
    r"(first|last|full|given|family|middle|maiden|nick|user|sur|fore|vor|nach) ?name"
    r"|\b[fl]name\b|pr[eé]nom|apellido|姓名|名字"
)
_ONLY_PEOPLE = (
    "patient|person|participant|respondent|employee|student|pupil|teacher|instructor|doctor|physician|surgeon|nurse"
    "|clinician|therapist|rater|interviewer|observer|examiner|reviewer|author|manager|rep|salesperson|player|athlete"
    "|user|guest|passenger|child|mother|father|technician|applicant|candidate|judge"
)
# These also head subjects at school, kinds of customer, chemical agents and so on.
_PEOPLE = (
    f"{_ONLY_PEOPLE}|subject|customer|client|staff|owner|agent|driver|member|donor|tenant|parent|contact"
    "|operator|buyer|seller"
)
_NAMED_PERSON_HEADER = re.compile(f"({_PEOPLE})( s)? ?name|name of (the )?({_PEOPLE})")
_PERSON_HEADER = re.compile(
    f"(\\w+ )?({_PEOPLE})|\\w+ed by|who|names?|nom|nombre|naam|患者|病人|学生|员工|客户|医生|教师|.+人"
)
_LOGIN_HEADER = re.compile(
    r"(\w+ )?(log ?[io]n|handle|nick|uid|net ?id|screen ?name|user ?id|assignee|committer)( name| id)?"
    "|benutzer|usuario|用户名?|账号"
)
_SURELY_PERSON_HEADER = re.compile(
    f"(\\w+ )?({_ONLY_PEOPLE})|(\\w+ )?(creat|enter|modifi|updat|edit|approv|review|record|sign|submitt)ed by"
    "|who|names?|nom|nombre|naam"
)
# This pattern matches a surname or a login: O'Brien, van der Berg, jsmith2, anna.k, @anna or OFFICE\anna.
_ONE_NAME = re.compile(
    rf"(?i)(?:@|\w+\\|(?:(?:{'|'.join(sorted(_PARTICLES))}) )+)?([^\W\d_]+(?:[._'’-][^\W\d_]+){{0,2}})[._-]?\d*"
)
# Fewer words than this under a person's header are as likely to be kinds, such as inpatient and outpatient.
_MANY_PEOPLE = 8
# Capitalised words under these headers, or with these words among them, name places and things.
_THINGS = re.compile(
    r"\b(cit(y|ie)|town|count(y|ie|ry|rie)|state|region|district|area|zone|neighbou?rhood|borough|suburb|place|location"
    r"|site|station|street|park|island|lake|river|team|club|school|college|university|hospital|clinic|compan(y|ie)"
    r"|firm|store|shop|branch|bank|airline|airport|department|division|industry|sector|brand|make|model|product|item"
    r"|drug|species|breed|variety|type|kind|class|category|group|level|status|job|occupation|title|role|course"
    r"|genre|party|language|colou?r|north|south|east|west|central|new|upper|lower|other|high|low|very|not|no|inc|ltd)s?\b"
    r"|省|市|地区|区域|产品|品牌|类"
)


def is_personal(column: Column) -> bool:
    header = " ".join(words_of(column.name))
    if column.kind != "category":
        # A number of seven digits or more under such a header is not an amount.
        is_dialled = column.kind == "number" and _PHONE_HEADER.search(header)
        return bool(is_dialled and _are_long_and_whole(column))
    spread = np.linspace(0, len(column.levels) - 1, min(len(column.levels), _JUDGED_LEVELS)).astype(int)
    values = column.levels.take(spread).to_pylist()
    return bool(values) and (_are_contact_details(header, values) or _are_names(header, values))


def _are_long_and_whole(column: Column) -> bool:
    values = column.values.read()
    values = values[~np.isnan(values)]
    if not len(values) or values.min() < 1e6 or (values % 1).any():
        return False
    # Counts of subscribers or cells are round, or take every length; phone numbers crowd into one or two.
    lengths = np.bincount(np.log10(values).astype(int))
    return bool((values % 100).any() and np.sort(lengths)[-2:].sum() >= 0.9 * len(values))


def _share(values: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(value[:300])) for value in values) / len(values)


def _are_contact_details(header: str, values: Sequence[str]) -> bool:
    def digits(value: str) -> int:
        return sum(map(str.isdigit, value))

    def is_phone(value: str) -> bool:
        if _PHONE_HEADER.search(header) or re.fullmatch(r"\d{3}-\d{4}", value):
            return 7 <= digits(value) <= 20 and digits(value) > len(value) / 2
        return 9 <= digits(value) <= 18 and bool(_PHONE.fullmatch(value)) and not _DATE_OR_AMOUNT.fullmatch(value)

    def is_address(value: str) -> bool:
        # Unlike "5 to 10 years" at an address, the address has a number beside a proper name.
        is_detailed = digits(value) and len(value) > 6 and not value.islower()
        return bool(_STREET.search(value) or (_ADDRESS_HEADER.search(header) and is_detailed))

    return _share(values, _EMAIL.search) >= 0.2 or _share(values, is_phone) >= 0.5 or _share(values, is_address) >= 0.4


@cache
def _common(kind: str) -> frozenset[str]:
    """Load common given names or surnames, without those better known as a month, a colour or a place."""
    return frozenset(files("regreport.data").joinpath(f"{kind}.txt").read_text("utf-8").split())


def _plain_words(value: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", value).encode("ascii", "ignore").decode().lower()
    return re.findall(r"[a-z]+", plain)


def _has_given_name(value: str) -> bool:
    """Return whether a value has a title, or a given name at the front or after the comma of "Smith, Anna"."""
    words = _plain_words(value.rpartition(",")[2])
    return bool(_TITLE.search(value) or (words and len(words) <= 4 and words[0] in _common("given_names")))


def _has_common_name(value: str) -> bool:
    """Detect a common surname (alone, last or before a comma), or a login made of names: jsmith, smithj, annak."""
    words = _plain_words(value.partition(",")[0].rpartition("\\")[2])
    if not 0 < len(words) <= 3:
        return False
    given, surnames, joined = _common("given_names"), _common("surnames"), "".join(words)
    if _has_given_name(value) or joined in surnames or words[-1] in surnames:
        return True
    if len(words) == 2 and (words[1] in given or len(words[1]) == 1) and words[0] in surnames:
        return True
    # Short names turn up inside ordinary words by chance.
    cuts = ((joined[:cut], joined[cut:]) for cut in range(1, len(joined)) if len(words) == 1)
    return any(
        (len(end) > 3 and end in surnames and (len(start) <= 2 or start in given))
        or (len(start) > 3 and len(end) == 1 and (start in surnames or start in given))
        for start, end in cuts
    )


def _are_single_names(values: Sequence[str]) -> bool:
    """Return whether the values are many different words, in any case. Initials and codes like P01 do not count."""
    stems = [found[1].lower() for value in values if (found := _ONE_NAME.fullmatch(value[:300]))]
    are_many = len(set(stems)) >= _MANY_PEOPLE and len(stems) >= 0.8 * len(values)
    return are_many and bool(np.median([len(stem) for stem in stems]) > 3)


def _is_full_name(value: str) -> bool:
    """Return whether a value is two to four capitalised words, none of which names a place or a thing."""
    words = [word for word in re.split(r"[ ,]+", value) if word not in _PARTICLES]
    are_words = all(re.fullmatch(r"[^\W\d_]([^\W\d_]|['’.-])*", word) and word[0].isupper() for word in words)
    return 2 <= len(words) <= 4 and are_words and not _THINGS.search(value.lower())


def _are_names(header: str, values: Sequence[str]) -> bool:
    if _NAME_HEADER.search(header) or _NAMED_PERSON_HEADER.fullmatch(header):
        return True
    known, full = _share(values, _has_given_name), _share(values, _is_full_name)
    chinese = _share(values, _CHINESE_NAME.fullmatch)
    common, is_login = _share(values, _has_common_name), _LOGIN_HEADER.fullmatch(header)
    if is_login or _PERSON_HEADER.fullmatch(header):
        # Where the header may be about things, only capitals or a few common names show that words are names.
        if is_login or _SURELY_PERSON_HEADER.fullmatch(header) or common >= 0.15:
            if _are_single_names(values):
                return True
            full = (
                _share(values, lambda value: _is_full_name(value) or _is_full_name(value.title()))
                if len(values) >= _MANY_PEOPLE
                else full
            )
        # "First Owner" and "Second Owner" share a word, as few people's names all do.
        are_unlike = not set.intersection(*(set(value.split()) for value in values))
        are_surnames = (
            len(values) >= _MANY_PEOPLE and _share(values, lambda value: value.isalpha() and value.istitle()) >= 0.8
        )
        # A few capitalised phrases under "subject" are topics, unless one of them has a name in it.
        fewest = 3 if common or is_login or _SURELY_PERSON_HEADER.fullmatch(header) else _MANY_PEOPLE
        return common >= 0.3 or chinese >= 0.6 or are_surnames or (full >= 0.8 and are_unlike and len(values) >= fewest)
    if _THINGS.search(header):
        return known >= 0.8 and full >= 0.8
    are_common = known >= 0.5 or (common >= 0.5 and len(values) >= 3)
    return are_common or (chinese >= 0.8 and len(values) >= 5) or (full >= 0.9 and len(values) >= 10)
