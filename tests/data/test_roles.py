import numpy as np
import pandas as pd
import pytest
from helpers import check, houses, read, report_of, summary_of, undrawn_page

from regreport import InputError, analyze
from regreport.data.personal import is_personal

N = 120
RANDOM = np.random.default_rng(5)


def roles(frame, **options):
    columns = analyze(frame, "price", models="ols", **options).results["data"]["columns"]
    return {column["name"]: column["reason"] or column["role"] for column in columns}


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("Unnamed: 0", range(N), "row counter"),
        ("lfd", range(1, N + 1), "row counter"),
        ("ref", [f"K-{n}" for n in range(N)], "identifier"),
        ("parcel_number", RANDOM.choice(10**9, N, replace=False), "identifier"),
        ("CustomerID", RANDOM.integers(500, 540, N), "identifier"),
        ("remark", [f"a bright flat on floor {n} with a view" for n in range(N)], "free text"),
        ("country", ["NL"] * N, "constant"),
        ("spare", [None] * N, "empty"),
        ("street", [f"s{n % 40}" for n in range(N)], "too many levels"),
        ("year", range(1900, 1900 + N), "numeric"),
        ("step", range(1, N + 1), "numeric"),
        ("number_of_staff", RANDOM.choice(10**5, N, replace=False), "numeric"),
        ("revenue", RANDOM.integers(10**7, 10**8, N), "numeric"),
        ("ward", [f"W{n % 20:02}" for n in range(N)], "identifier"),
        ("clinic", RANDOM.integers(30, size=N), "identifier"),
        ("site_id", RANDOM.integers(1, 5, N), "categorical"),
        ("day", pd.date_range("2020-01-31", periods=N, freq="ME"), "time"),
        ("sold", pd.Timestamp("2020") + pd.to_timedelta(RANDOM.integers(900, size=N), "D"), "date"),
    ],
)
def test_roles(name, values, role):
    assert roles(houses(N).assign(**{name: values}))[name] == role


def test_a_counter_is_a_feature_if_it_is_alone_named_or_plainly_related():
    frame = houses(N).assign(row=range(1, N + 1))
    assert roles(frame[["row", "price"]])["row"] == "numeric"
    assert roles(frame, features="row,area")["row"] == "numeric"
    assert roles(frame.rename(columns={"row": "depth"}).eval("price = price + 80 * depth"))["depth"] == "numeric"


def test_names_match_loosely_and_may_hold_commas():
    frame = houses().rename(columns={"age": "Age, years", "area": "Floor area"})
    terms = analyze(
        frame, " PRICE", features=["floor_area,age, years", "zone"], reference={"Zone": "SOUTH"}, models="ols"
    ).coefficients.term
    assert list(terms) == ["Intercept", "Floor area", "Age, years", "zone[east]", "zone[north]"]


def test_identifiers_and_free_text_stay_out_of_the_report():
    frame = houses(N).assign(owner=[f"secret{n}" for n in range(N)], patient_id=[f"private{n % 30}" for n in range(N)])
    html = report_of(analyze(frame, "price", group="patient_id")).html()
    assert "owner" in html and "secret" not in html and "private" not in html


def test_complete_cases_are_used_while_enough_remain():
    frame = houses(400)
    frame.loc[:249, "rate"] = np.nan
    analysis = analyze(frame, "price", models="ols")
    assert analysis.results["data"]["rows_used"] == 150 and "rate" in list(analysis.coefficients.term)
    assert check(analysis, "missing_data")["status"] == "fail"


def test_a_table_with_no_complete_row_gets_a_report():
    frame = houses()
    frame.loc[:99, "rate"] = frame.loc[100:, "age"] = np.nan
    assert roles(frame)["rate"] == "too many gaps"
    text = summary_of(analyze(frame, "price", models="ols"))
    assert "all 120 rows" in text and "rate is set aside, as it is mostly blank" in text
    with pytest.raises(InputError, match="Only 0 of 120 rows"):
        analyze(frame, "price", features=["rate", "age"], models="ols")


def test_too_many_terms_are_refused():
    frame = pd.DataFrame({"shop": np.arange(6000) % 3000, "price": np.arange(6000.0)})
    with pytest.raises(InputError, match="3,000 terms after encoding"):
        analyze(frame, "price", categorical="shop")


def made_up_words(count, seed):
    syllables = np.random.default_rng(seed).choice(["ka", "lo", "mi", "ru", "ze", "tho", "bel", "vor"], (count, 4))
    return ["".join(parts).title() for parts in syllables]


WORDS, MORE_WORDS = made_up_words(30, 1), made_up_words(30, 2)
GIVEN = ["Anna", "Omar", "Mei", "José", "Priya", "Lars"] * 5
PERSONAL = {
    "name": [f"{first} {last}" for first, last in zip(WORDS, MORE_WORDS, strict=True)],
    "seen": [f"{last}, {first}" for first, last in zip(GIVEN, WORDS, strict=True)][:4],
    "who": [f"{first} {last}".lower() for first, last in zip(GIVEN, WORDS, strict=True)],
    "Surname": WORDS[:5],
    "rater": GIVEN[:3],
    "v7": [f"{word}@example.org".lower() for word in WORDS],
    "reach": [f"+1 (202) 555-01{n:02}" for n in range(30)],
    "Mobile": [2025550100 + 3 * n for n in range(6)],
    "lives": [f"{n + 1} {word} Road" for n, word in enumerate(WORDS)],
    "Anschrift": [f"Am {word} {n + 1}" for n, word in enumerate(WORDS)],
    "主治": [first + last for first in "王李张刘陈" for last in ("甲乙", "丙", "丁戊")],
    "住址": [f"示例小区{n + 1}栋101室" for n in range(8)],
}


@pytest.mark.parametrize("name", PERSONAL)
@pytest.mark.slow
def test_people_stay_out_of_the_report_however_often_they_repeat(name):
    values, person = PERSONAL[name], np.arange(300) % len(PERSONAL[name])
    frame = houses(300).assign(**{name: np.array(values)[person]})
    analysis = analyze(frame.assign(price=frame.price + 900 * np.sin(person)), "price", models="ols")
    page = report_of(analysis).html()
    assert not [value for value in values if str(value) in page]
    assert check(analysis, "independence")["features"] == [name]
    named = analyze(frame, "price", features=["area", name], categorical=name, models="ols")
    assert str(values[1]) in undrawn_page(named)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("phone", ["yes", "no"]),
        ("address", ["urban", "rural"]),
        ("years at address", ["0 to 5 years", "5 to 10 years", "over 10 years"]),
        ("patient", ["Inpatient", "Outpatient"]),
        ("owner", ["First Owner", "Second Owner", "Third Owner"]),
        ("name", ["setosa", "virginica", "versicolor"]),
        ("income", ["10000-19999", "20000-29999", "30000-39999"]),
        ("city", [f"San {word}" for word in WORDS[:12]]),
        ("month", ["April", "May", "June"]),
        ("颜色", ["黄色", "白色", "金色", "红色", "黑色"]),
    ],
)
def test_categories_that_only_resemble_personal_details_are_kept(name, values):
    assert roles(houses(N).assign(**{name: np.resize(values, N)}))[name] == "categorical"


def personal(name, values):
    return is_personal(read(pd.DataFrame({name: values, "price": 1})).columns[name])


SURNAMES = [
    "Meyer",
    "O'Brien",
    "van der Berg",
    "McDonald",
    "Núñez",
    "Sato",
    "Adeyemi",
    "Kuznetsov",
    "Thackeray",
    "Oyelaran",
]


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, SURNAMES) for name in ("name", "doctor", "customer", "referred by", "v3")),
        *((name, WORDS[:9]) for name in ("Name", "treating_physician", "login", "created_by")),
        ("name", SURNAMES[:3]),
        ("patient", [f"{first} {last}" for first, last in zip(WORDS, MORE_WORDS, strict=True)]),
        ("user", [f"{word}{n}" for n, word in enumerate(WORDS)]),
        ("handle", [f"@{first}_{last}" for first, last in zip(WORDS, MORE_WORDS, strict=True)]),
        ("logon", [f"office\\{word}" for word in WORDS]),
        ("account", ["jsmith", "mgarcia2", "a.tanaka", "patelr", "annaschmidt", "zquux"]),
        ("login", ["jsmith", "mgarcia", "zquux"]),
    ],
)
def test_surnames_and_logins_are_personal_in_any_case(name, values, case):
    assert personal(name, [case(value) for value in values])


FRUIT = ["apple", "banana", "cherry", "grape", "lemon", "mango", "orange", "peach", "pear", "plum"]
CITIES = ["berlin", "paris", "madrid", "lagos", "osaka", "lima", "jackson", "lincoln", "houston", "austin"]
BRANDS = ["ford", "honda", "suzuki", "ferrari", "toyota", "nissan", "fiat", "audi", "volvo", "skoda"]


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, FRUIT) for name in ("product name", "item", "fruit", "v3")),
        *((name, CITIES) for name in ("city_name", "origin")),
        *((name, BRANDS) for name in ("brand", "car", "manufacturer")),
        ("county", SURNAMES),
        ("shade", ["white", "black", "brown", "green", "gray"]),
        ("subject", ["maths", "physics", "biology", "history", "music", "english", "french", "drama"]),
        ("paid by", ["cash", "card", "cheque", "transfer", "voucher", "wallet", "invoice", "credit"]),
        ("login", ["password", "google", "passkey"]),
        ("user", ["free", "paid", "trial"]),
        ("name", ["aa", "ua", "dl", "wn", "as", "nk", "ha", "oo"]),
        ("rater", [f"rater{n}" for n in range(9)]),
    ],
)
def test_products_places_and_brands_are_not_personal(name, values, case):
    assert not personal(name, [case(value) for value in values])
