import subprocess
import sys

import pytest
from pandas.testing import assert_frame_equal

from neurona.data.loading import load_sales
from neurona.data.synthetic import generate_sales
from neurona.data.table_reader import TableError


def test_a_saved_copy_loads_as_the_course_table_whatever_its_column_order(tmp_path):
    raw = load_sales()
    raw.iloc[:, ::-1].assign(nota="x").to_csv(tmp_path / "sales.csv", index=False)
    assert_frame_equal(load_sales(tmp_path / "sales.csv").reset_index(drop=True), raw)


@pytest.mark.parametrize("customer", ["ID del cliente", "ClienteID"])
def test_an_excel_csv_with_descriptive_column_names_gives_the_same_table(tmp_path, customer):
    raw = generate_sales(rows=40)
    names = {"cliente_id": customer, "fecha_ultima_compra": "Fecha de la última compra"}
    path = tmp_path / "sales.csv"
    raw.rename(columns=names).to_csv(path, index=False, sep=";", encoding="cp1252")
    assert_frame_equal(load_sales(path).reset_index(drop=True), raw)


def test_missing_columns_are_named(tmp_path):
    generate_sales(rows=5).drop(columns=["canal", "monto"]).to_csv(tmp_path / "sales.csv")
    with pytest.raises(TableError, match="lacks these columns: canal, monto"):
        load_sales(tmp_path / "sales.csv")


def test_loading_imports_neither_the_first_chapters_answers_nor_scikit_learn():
    code = "import sys, neurona.data.loading; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "neurona.data.synthetic" in modules
    assert not modules & {"neurona.data.parsing", "neurona.data.cleaning", "sklearn"}
