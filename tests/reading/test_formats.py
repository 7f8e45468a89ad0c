import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt
from helpers import assert_table, frame_of, houses, read

from regreport import InputError
from regreport.reading import limits

CLEAN = houses(30).assign(area=lambda frame: frame.area.mask(frame.index == 2))


def write_xls(frame, path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for row, cells in enumerate([frame.columns, *frame.astype(object).fillna("").itertuples(index=False)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(path)


WRITERS = {
    "a.tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "A.XLSX": lambda frame, path: frame.to_excel(path, index=False, startrow=2, startcol=1, engine="openpyxl"),
    "a.ods": lambda frame, path: frame.to_excel(path, index=False),
    "a.xls": write_xls,
    "a.parquet": lambda frame, path: frame.set_axis(range(5, 65, 2)).to_parquet(path, index=True),
    "a.json": lambda frame, path: frame.to_json(path, orient="records"),
    "columns.json": lambda frame, path: frame.to_json(path),
    "a.jsonl.gz": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "a.dta": lambda frame, path: frame.astype({"age": "int8"}).to_stata(path, write_index=False),
    "a.sav": pyreadstat.write_sav,
    "a.xpt": pyreadstat.write_xport,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_table_and_hash(tmp_path, name):
    WRITERS[name](CLEAN, tmp_path / name)
    table = read(tmp_path / name)
    assert_table(table, CLEAN)
    assert table.digest() == read(CLEAN).digest() != read(CLEAN.assign(rate=CLEAN.rate * (1 + 1e-8))).digest()


@pytest.mark.parametrize("name", [*WRITERS, "a.sas7bdat", "a.zip"])
def test_a_damaged_file_is_a_clear_error(tmp_path, name):
    (tmp_path / name).write_bytes(bytes(range(128, 256)) * 3)
    with pytest.raises(InputError, match=name):
        read(tmp_path / name)


def test_labels_and_declared_missing_codes(tmp_path):
    frame = pd.DataFrame({"sex": [1, 2, 9, 1], "age": [30, 90, -1, 45], "price": [1, 2, 3, 4]})
    pyreadstat.write_sav(
        frame,
        tmp_path / "a.sav",
        column_labels={"age": "Age in years"},
        variable_value_labels={"sex": {1: "male", 2: "female", 9: "refused"}, "age": {90: "90 or over"}},
        missing_ranges={"sex": [9], "age": [-1]},
    )
    table = read(tmp_path / "a.sav")
    assert_table(table, frame.assign(sex=["male", "female", None, "male"], age=[30, 90, np.nan, 45]))
    assert table.columns["age"].label == "Age in years"


def test_the_sheet_with_the_target_is_found_and_two_are_a_question(tmp_path):
    def workbook(**sheets):
        with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
            for name, frame in sheets.items():
                frame.to_excel(book, sheet_name=name, index=False)
        return tmp_path / "a.xlsx"

    notes = pd.DataFrame({"column": ["price", "area"], "meaning": ["in dollars", "in square feet"]})
    assert_table(read(workbook(notes=notes, sales=CLEAN)), CLEAN)
    with pytest.raises(InputError, match=r"old, new\. Choose one with --sheet"):
        read(workbook(old=CLEAN[:9], new=CLEAN))
    assert read(tmp_path / "a.xlsx", sheet="Old").n_rows == 9


def test_a_sheet_with_dates_errors_and_typed_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in [["day", "price"], [pd.Timestamp("2024-03-01"), 1.25], ["2024-03-02", "#DIV/0!"], ["2024-03-03", "2,5"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert_table(
        read(tmp_path / "a.xlsx"), pd.DataFrame({"day": [f"2024-03-0{n}" for n in "123"], "price": [1.25, np.nan, 2.5]})
    )


def test_oversized_workbooks_are_refused(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "price", 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match="reaches cell XFD1048576"):
        read(tmp_path / "far.xlsx")
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2 * 10**6)
    with pytest.raises(InputError, match="unpacks to"):
        read(tmp_path / "big.xlsx")


def test_folders_of_files(tmp_path):
    (tmp_path / "parts").mkdir()
    CLEAN[:10].to_csv(tmp_path / "parts" / "a.csv", index=False)
    CLEAN[10:].iloc[:, ::-1].to_parquet(tmp_path / "parts" / "b.parquet")
    assert_table(read(tmp_path / "parts"), CLEAN)
    CLEAN.drop(columns="age").to_csv(tmp_path / "parts" / "c.csv", index=False)
    with pytest.raises(InputError, match=r'"age" and c\.csv'):
        read(tmp_path / "parts")
    CLEAN.to_parquet(tmp_path / "split", partition_cols=["zone"])
    assert frame_of(read(tmp_path / "split")).groupby("zone").price.sum().equals(CLEAN.groupby("zone").price.sum())


def test_a_cell_merged_down_a_column_fills_its_rows(tmp_path):
    grouped = CLEAN.sort_values("zone", kind="stable")
    grouped.set_index(["zone", "age"]).to_excel(tmp_path / "a.xlsx", merge_cells=True)
    assert frame_of(read(tmp_path / "a.xlsx")).zone.tolist() == grouped.zone.tolist()


def test_a_cell_merged_across_fills_the_columns_but_titles_notes_and_wide_columns_stay_as_they_are(tmp_path):
    book = openpyxl.Workbook()
    body = [["east", None, 1, 2, 3, 10], ["north", None, 4, None, 5, 20], ["south", None, None, None, 6, 40]]
    total = ["Total", None, None, None, None, 70]
    for row in (["Houses"], ["zone", None, "front", "back", None, "price"], *body, total, [], ["Source: a survey"]):
        book.active.append(row)
    for cells in ("A1:F1", "A2:B2", "A3:B3", "A4:B4", "A5:B5", "D2:E2", "C4:D5", "A6:E6", "A8:F8"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    expected = {"zone": ["east", "north", "south"], "front": [1, 4, 4], "back": [2, 4, 4], "back (2)": [3, 5, 6]}
    assert_table(read(tmp_path / "a.xlsx"), pd.DataFrame(expected | {"price": [10, 20, 40]}))


def test_a_workbook_whose_time_stamps_disagree_is_refused_with_a_remedy(tmp_path):
    CLEAN.to_excel(path := tmp_path / "a.xlsx", index=False)
    content = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            content[member.header_offset + 10] ^= 1
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"time stamps disagree.*save it again"):
        read(path)


def test_a_folders_files_have_one_order_whatever_their_case_or_accents(tmp_path):
    for price, name in enumerate(["B", "a", "f", "e\u0301"]):
        (tmp_path / f"{name}.csv").write_text(f"x,price\n1,{price}\n")
    assert frame_of(read(tmp_path)).price.tolist() == [0, 1, 2, 3]
