import gzip

import numpy as np
import pandas as pd
import pytest
from helpers import assert_table, frame_of, houses, read

from regreport import InputError
from regreport.reading import limits
from regreport.reading.formats import text
from regreport.reading.layout import delimited

CLEAN = houses(30)


def spelled(value, decimal, thousands, minus):
    digits = f"{abs(value):,}".translate(str.maketrans({",": thousands, ".": decimal}))
    return digits if value >= 0 else {"-": "-{}", "−": "−{}", "(": "({})"}[minus].format(digits)


@pytest.mark.parametrize("seed", range(150))
def test_any_mix_of_forms_reads_back_as_the_same_table(seed, tmp_path):
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    frame = houses(int(random.integers(12, 60)), seed).assign(day=lambda f: pd.date_range("2024-01-20", periods=len(f)))
    encoding, separator, decimal = (pick("utf-8", "utf-8-sig", "utf-16"), pick(",", ";", "\t", "|"), pick(".", ","))
    thousands, minus = pick("", " ", "'", "\u00a0", "," if decimal == "." else "."), pick("-", "−", "(")
    money, share, mark = (
        pick("{}", "${}", "{} €", "EUR {}"),
        pick("{}", "{}%", "{} %"),
        pick("", "NA", "n/a", "?", "-", "#N/A"),
    )
    dates = pick("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y", "%d %b %Y", "%B %d, %Y", "%Y年%m月%d日")
    frame.loc[3, "area"] = np.nan
    rows = [
        [
            row.zone.upper() + " " if position == 5 else row.zone,
            mark if position == 3 else spelled(row.area, decimal, thousands, minus),
            str(row.age),
            share.format(spelled(row.rate, decimal, thousands, minus)),
            money.format(spelled(int(row.price), decimal, thousands, minus)),
            row.day.strftime(dates),
        ]
        for position, row in enumerate(frame.itertuples())
    ]
    frame.loc[5, "zone"] = frame.zone[5] if (frame.zone == frame.zone[5]).sum() > 2 else rows[5][0].strip()
    if pick(True, False):
        sums = [spelled(round(frame[name].sum(), 2), decimal, thousands, minus) for name in ("area", "age", "price")]
        rows.append([pick("Total", "Yhteensä", "合计", ""), *sums[:2], "", money.format(sums[2]), ""])
    rows[8:8] = pick([], [[]], [[""] * 6])
    units = pick([], [["", "m²", "years", "(%)", "EUR", ""]])
    above = pick(
        [], [["House sales, 2024"], []], [["Exported:", "2024-05-01"], ["By:", "system"], []], [["# a comment"]]
    )
    below = pick([], [[], ["Source: land registry"]], [["* provisional"], []])
    offset, ending, quote_all = pick([], [""]), pick("", separator), pick(True, False)
    lines = [
        separator.join(f'"{cell}"' if quote_all or separator in cell else cell for cell in offset + row) + ending
        for row in [*above, list(frame.columns), *units, *rows, *below]
    ]
    newline = pick("\n", "\r\n", "\r")
    content = (newline.join(pick([], [f"sep={separator}"]) + lines) + pick("", newline)).encode(encoding)
    path = tmp_path / pick("a.csv", "a.txt", "a.csv.gz")
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    assert_table(read(path), frame.assign(day=frame.day.dt.strftime("%Y-%m-%d")))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", {"zone": "区域", "area": "面积", "east": "东城", "north": "朝阳", "south": "丰台"}),
        ("cp1252", {"zone": "région", "area": "Fläche", "east": "Orléans", "north": "Köln", "south": "São Paulo"}),
    ],
)
def test_legacy_encodings(write, encoding, names):
    frame = CLEAN.rename(columns=names).replace(names)
    assert_table(read(write(frame.to_csv(index=False), encoding=encoding)), frame)


@pytest.mark.parametrize("style", ["single", "aligned", "spaces in text", "gaps", "row names"])
def test_text_separated_by_spaces(write, style):
    frame = CLEAN.replace({"east": "far east"}) if style in ("single", "spaces in text") else CLEAN.copy()
    if style == "gaps":
        frame.loc[4, "area"] = np.nan
    content = (
        frame.to_csv(sep=" ", index=False)
        if style == "single"
        else frame.to_string(index=style == "row names", na_rep="")
    )
    pd.testing.assert_frame_equal(frame_of(read(write(content, "a.txt")))[frame.columns], frame, check_dtype=False)


def test_repeated_and_empty_headers(write):
    table = read(write(",x,x,price\n7,1,2,3\n,x,x,price\n9,4,5,6\n"))
    assert frame_of(table).to_dict("list") == {"column 1": [7, 9], "x": [1, 4], "x (2)": [2, 5], "price": [3, 6]}
    with pytest.raises(InputError, match='several columns called "price"'):
        read(write("price,x,price\n1,2,3\n"))


def test_places_count_every_line(write):
    table = read(write('Title\n\nnote,price\n"two\nlines",1\n\n# a comment\nplain,2\n'))
    assert [table.places.of(row) for row in range(table.n_rows)] == ["line 4", "line 8"]


@pytest.mark.parametrize("position", [0, 11, 29])
@pytest.mark.parametrize("ending", ["", ","])
def test_a_row_with_too_many_fields_stops_with_its_line(write, position, ending):
    lines = [line + ending for line in CLEAN.to_csv(index=False).splitlines()]
    lines[position + 1] = f"east,1,250.5,3,0.5,9000{ending}"
    with pytest.raises(InputError, match=f"Line {position + 2} of data.csv has 6 fields"):
        read(write("\n".join(lines)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("x,price\n", "no data rows"),
        ('x,price\na,1\n"b,2\nc,3\n', "line 3 of data.csv is never closed"),
        (f"x,price\na,1\n{'b' * 200_000},2\nc,3\n", "line 3.* limit of 100,000 characters"),
    ],
    ids=["empty", "header only", "open quote", "long cell"],
)
def test_broken_files_name_the_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        read(write(content))


def test_a_gzip_bomb_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_PACKED_BYTES", 10_000)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"x,price\n" + b"1,2\n" * 500_000))
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        read(tmp_path / "a.csv.gz")


def test_what_first_appears_in_the_last_block_is_read_correctly(write, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", 3000)
    rows = [f"{n % 7};{n % 5};{n}" for n in range(3000)] + ["2,5;4;1.250", *(f"1;x{n % 3};9" for n in range(3100))]
    last = frame_of(read(write("\n".join(["size;kind;price", *rows]))))
    assert last.loc[3000].tolist() == [2.5, "4", 1250] and last.kind.iloc[-1] == "x0"


@pytest.mark.parametrize("label", ["Total", "Samtals", ""])
@pytest.mark.parametrize("on_top", [False, True])
def test_total_rows_are_found_by_arithmetic(write, label, on_top):
    total = pd.DataFrame([{"zone": label, **CLEAN.sum(numeric_only=True)}])
    assert_table(read(write(pd.concat([total, CLEAN] if on_top else [CLEAN, total]).to_csv(index=False))), CLEAN)


def test_subtotals_and_averages(write):
    parts = []
    for zone, rows in CLEAN.groupby("zone"):
        parts += [rows, pd.DataFrame([{"zone": f"{zone} total", **rows.sum(numeric_only=True)}])]
    parts += [
        pd.DataFrame(
            [
                {"zone": "Grand total", **CLEAN.sum(numeric_only=True)},
                {"zone": "Average", **CLEAN.mean(numeric_only=True)},
            ]
        )
    ]
    assert_table(read(write(pd.concat(parts).to_csv(index=False))), CLEAN.sort_values("zone", kind="stable"))


@pytest.mark.parametrize(
    "content", ["a,b,price\n1,2,3\n2,4,6\n3,6,9", "firm,price\nBP,4\nEni,7\nShell,5\nOMV,6\nTotal,8"]
)
def test_data_that_resembles_a_total_is_kept(write, content):
    assert read(write(content)).n_rows == content.count("\n")


@pytest.mark.parametrize("odd", ["", "\n# note\n", "\n\n", '\n"two\nlines",1,1,1,1\n'])
@pytest.mark.parametrize("ending", ["", "\r\n", "\n\nSource: a survey\n"])
def test_a_large_file_reads_the_same_in_one_piece_as_in_blocks(write, monkeypatch, odd, ending):
    lines = houses(3000).to_csv(index=False).splitlines()
    path = write("Title\n" + "\n".join(lines[:2000]) + (odd or "\n") + "\n".join(lines[2000:]) + ending)
    in_blocks = read(path)
    monkeypatch.setattr(delimited, "_WORTH_ONE_PIECE", 0)
    monkeypatch.setattr(delimited, "_HEAD_CHARACTERS", 10_000)
    whole = read(path)
    assert whole.n_rows == 3000 + ("two" in odd) and whole.digest() == in_blocks.digest()
    assert whole.places.of(2999) == in_blocks.places.of(2999)


def with_rows(*labelled):
    return pd.concat([CLEAN, *(pd.DataFrame([{"zone": label, **values}]) for label, values in labelled)])


def test_statistics_under_the_table(write):
    numbers = CLEAN.select_dtypes("number")
    rows = [("Keskiarvo", numbers.mean()), ("SD", numbers.std()), ("Min", numbers.min()), ("N", numbers.count())]
    assert_table(read(write(with_rows(*rows).to_csv(index=False))), CLEAN)


def test_subtotals_in_any_language(write):
    groups = [(rows, {"zone": "Välisumma", **rows.sum(numeric_only=True)}) for _, rows in CLEAN.groupby("zone")]
    frame = pd.concat(part for rows, sums in groups for part in (rows, pd.DataFrame([sums])))
    assert_table(read(write(frame.to_csv(index=False))), CLEAN.sort_values("zone", kind="stable"))


@pytest.mark.parametrize("seed", range(20))
def test_small_counts_and_a_level_called_average_are_all_data(write, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"state": random.choice(["Poor", "Average", "Good"], 60), "rooms": random.integers(0, 4, 60)})
    frame["price"] = random.integers(0, 5, 60)
    assert read(write(frame.to_csv(index=False))).n_rows == 60


@pytest.mark.parametrize(
    "extra", [(1, "(1),(2),(3),(4),(5)"), (1, ",m2,years,%,1000 EUR"), (31, "Source: Office, 2024, 3, 4, p. 12")]
)
def test_lines_that_resemble_data(write, extra):
    lines = CLEAN.to_csv(index=False).splitlines()
    lines.insert(*extra)
    assert_table(read(write("\n".join(lines))), CLEAN)


def test_a_second_table_stops_the_run(write):
    with pytest.raises(InputError, match=r"second table.* line 33"):
        read(write(CLEAN.to_csv(index=False) + "\nBy zone\n" + CLEAN[:3].to_csv(index=False)))


@pytest.mark.parametrize("cell", ["#", "#####"])
def test_a_row_whose_first_cell_is_only_hashes_is_no_comment(write, cell):
    table = read(write(f"zone,price\nnorth,1\n{cell},2\n# a comment, with a comma\n{cell},\nsouth,3\n"))
    assert frame_of(table)["price"].tolist() == [1, 2, 3]
