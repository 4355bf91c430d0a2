"""A student's session, from `neurona lab` to the grade of the file that they saved."""

from playwright.sync_api import expect

from browser.driving import NEURONA, Notebook, run_neurona, start_server

CHAPTER = "03-gradient.ipynb"
DERIVATIVE = "def derivative(f, x, h):\n    return (f(x + h) - f(x - h)) / {}"


def test_a_student_works_through_a_chapter(page, tmp_path):
    with start_server(
        [*NEURONA, "lab", "work", "--lang", "en"], tmp_path, tmp_path / "home"
    ) as get_url:
        page.goto(get_url(""))
        Notebook(page, "00-welcome.ipynb")
        expect(page.get_by_role("menuitem", name="Nbgrader")).to_have_count(0)
        page.locator(".jp-DirListing-item", has_text="03-gradient").dblclick()
        notebook = Notebook(page, CHAPTER)

        run_unmodified_notebook(notebook)
        interrupt_infinite_loop(notebook)
        fix_mistake_with_hint(notebook)
        return_the_wrong_shape(notebook)
        move_the_slider(notebook)
        answer_the_quiz(notebook)
        notebook.save()

        page.evaluate(f"{Notebook.PANEL}.sessionContext.shutdown()")
        page.goto(get_url(f"lab/tree/{CHAPTER}"))
        verify_static_slider_image(Notebook(page, CHAPTER))

    grade = run_neurona("grade", f"work/{CHAPTER}", cwd=tmp_path)
    assert "✓ Right · derivative · 1 / 1" in grade
    assert "✗ Not right · compute_mse_gradient · 0 / 2" in grade
    assert "03-gradient: 1 / 13 (unofficial)" in grade


def run_unmodified_notebook(notebook):
    notebook.run_all()
    expect(notebook.get_output("check-all")).to_contain_text("0 of 13 points")
    expect(notebook.get_output("setup")).to_contain_text("The set-up cell ran")
    expect(notebook.get_cell("setup").locator(".cm-content")).to_be_hidden()
    expect(notebook.get_output("derivative-test")).to_contain_text("Not attempted")


def interrupt_infinite_loop(notebook):
    notebook.run_cell("derivative", "def derivative(f, x, h):\n    while h > 0: x = x + h")
    notebook.run_cell("derivative-test")
    output = notebook.get_output("derivative-test")
    expect(output).to_contain_text("stop it with the ■ button")
    notebook.panel.get_by_role("button", name="Interrupt the kernel").click()
    expect(output).to_contain_text("Nothing is lost")
    expect(output).to_contain_text("while h > 0: x = x + h")
    expect(output).not_to_contain_text("Traceback")


def fix_mistake_with_hint(notebook):
    notebook.run_cell("derivative", DERIVATIVE.format("h"))
    notebook.run_cell("derivative-test")
    expect(notebook.get_output("derivative-test")).to_contain_text("You divided by h, but")
    expect(notebook.run_below("derivative-test", "hint(derivative)")).to_contain_text("Hint 1 of 2")
    notebook.run_cell("derivative", DERIVATIVE.format("(2 * h)"))
    notebook.run_cell("derivative-test")
    expect(notebook.get_output("derivative-test")).to_contain_text("✓ Right · derivative")


def return_the_wrong_shape(notebook):
    notebook.run_cell(
        "compute_mse_gradient", "def compute_mse_gradient(X, y, w):\n    return X.T * (X @ w - y)"
    )
    notebook.run_cell("compute_mse_gradient-test")
    picture = notebook.get_output("compute_mse_gradient-test").locator(".neurona-picture")
    expect(picture).to_contain_text("Your result · (2, 4)")
    expect(picture).to_contain_text("Expected · (2,)")


def move_the_slider(notebook):
    output = notebook.get_output("secant")
    figure = output.locator("img:visible")
    expect(figure).to_have_count(1)
    before, image_url = read_pixels(figure), figure.get_attribute("src")
    output.locator(".noUi-base").click()
    expect(output.locator(".widget-readout")).not_to_have_text("1.5")
    expect(figure).not_to_have_attribute("src", image_url)
    assert read_pixels(figure) != before


def read_pixels(image):
    return image.evaluate(
        """async image => {
            await image.decode();
            const canvas = document.createElement("canvas");
            [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
            canvas.getContext("2d").drawImage(image, 0, 0);
            return canvas.toDataURL();
        }"""
    )


def answer_the_quiz(notebook):
    first, second = (
        notebook.get_output("quiz").locator(".neurona-question").nth(n) for n in (0, 1)
    )
    expect(first.locator(".neurona-why:visible")).to_have_count(0)
    first.get_by_role("radio").nth(0).check()
    expect(first.locator(".neurona-verdict:visible")).to_have_text("✗ Not that one")
    expect(first.locator(".neurona-why:visible")).to_have_count(3)
    first.get_by_role("radio").nth(1).check()
    expect(first.locator(".neurona-verdict:visible")).to_have_text("✓ That is the one")
    expect(first.locator(".neurona-untrusted")).to_be_hidden()
    expect(second.locator(".neurona-why:visible")).to_have_count(0)


def verify_static_slider_image(notebook):
    output = notebook.get_output("secant")
    expect(output.get_by_text("To move the slider")).to_be_visible()
    expect(output.locator("img:visible")).to_have_count(1)
    expect(output.get_by_text("Error displaying widget")).to_be_hidden()
