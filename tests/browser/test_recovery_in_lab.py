"""How a student recovers from a mishap in `neurona lab`. The tests share one Spanish server."""

import pytest
from playwright.sync_api import expect

from browser.driving import NEURONA, Notebook, start_server
from classroom import CHAPTER, make_course

CORRECT = "def derivative(f, x, h):\n    return (f(x + h) - f(x - h)) / (2 * h)"
RUN_ALL_MENU = ("Ejecutar", "Ejecutar todas las celdas")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Yield the server's URL function, its directory, and the content of a fresh release."""
    root = tmp_path_factory.mktemp("lab")
    chapter = make_course(root / "course", language="es").find_chapter(CHAPTER)
    with start_server([*NEURONA, "lab", "work"], root, root / "home") as get_url:
        yield get_url, root / "work", chapter.get_notebook_path("release").read_bytes()


@pytest.fixture
def notebook(server, page, request):
    """A copy of the chapter with its own kernel and workspace, and no cell run."""
    get_url, directory, content = server
    name = request.node.name[-24:]
    (directory / f"{name}.ipynb").write_bytes(content)
    page.goto(get_url(f"lab/workspaces/{name}/tree/{name}.ipynb"))
    return Notebook(page, f"{name}.ipynb")


def solve_first_exercise(notebook):
    notebook.run_cell("derivative", CORRECT)
    notebook.click_menu_item("Ejecutar", "Ejecutar todo por encima de la celda seleccionada")
    notebook.run_cell("derivative-test")
    expect(notebook.get_output("derivative-test")).to_contain_text("✓ Correcto · derivative")


def test_a_syntax_error_is_reported_and_run_all_reaches_the_summary(notebook):
    solve_first_exercise(notebook)
    notebook.run_cell("derivative", CORRECT.replace(":", ""))
    notebook.run_cell("derivative-test")
    output = notebook.get_output("derivative-test")
    expect(output).to_contain_text("Su celda no se ejecutó · derivative")
    expect(output).to_contain_text("SyntaxError: expected ':'")

    notebook.restart_kernel()
    notebook.run_all(menu=RUN_ALL_MENU)
    expect(notebook.get_output("check-all")).to_contain_text("Su celda no se ejecutó · derivative")


def test_a_fresh_kernel_says_how_to_resume(notebook):
    solve_first_exercise(notebook)
    notebook.restart_kernel()
    expect(notebook.get_output("setup")).to_contain_text("¿Vuelves otro día?")
    notebook.run_cell("derivative-test")
    output = notebook.get_output("derivative-test")
    expect(output).to_contain_text("Python empezó de cero")
    expect(output).to_contain_text(" → ".join(RUN_ALL_MENU))
    expect(output).not_to_contain_text("NameError")

    notebook.run_all(menu=RUN_ALL_MENU)
    expect(notebook.get_output("check-all")).to_contain_text("1 de 13 puntos")


def test_an_infinite_loop_that_prints_leaves_the_page_responsive(notebook):
    solve_first_exercise(notebook)
    notebook.run_cell("derivative", "def derivative(f, x, h):\n    while True: print(x)")
    notebook.run_cell("derivative-test")
    output = notebook.get_output("derivative-test")
    expect(output).to_contain_text("Demasiada salida")
    expect(output).to_contain_text("Más lento de lo esperado")
    notebook.panel.locator('[data-command="notebook:interrupt-kernel"]').click()
    expect(output).to_contain_text("■ Detenido · derivative")
    assert output.inner_text().count("\n") < 150


def test_a_tablet_gives_the_notebook_its_width(notebook):
    file_browser = notebook.page.locator("#filebrowser")
    expect(file_browser).to_be_visible()
    notebook.page.set_viewport_size({"width": 800, "height": 1100})
    expect(file_browser).to_be_hidden()
    notebook.page.wait_for_function(f"{Notebook.PANEL}.node.clientWidth > 700")
