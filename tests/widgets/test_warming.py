"""A kernel that has loaded the workbook early is like any other to the student."""

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from workbook.kernel import WarmKernelOnly


def test_the_libraries_are_loaded_but_no_name_is_defined_and_pyplot_still_shows():
    sources = (
        "print('widgets' in __import__('sys').modules, __import__('gc').get_freeze_count() > 0)",
        "%who",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nprint(plt.rcParams['axes.spines.top'])",
    )
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    manager = AsyncKernelManager(kernel_spec_manager=WarmKernelOnly())
    NotebookClient(notebook, km=manager).execute(cleanup_kc=True)
    loaded, names, plot = (cell.outputs for cell in notebook.cells)
    assert loaded[0].text == "True True\n" and "is empty" in names[0].text
    assert plot[0].text == "True\n" and "image/png" in plot[1].data
