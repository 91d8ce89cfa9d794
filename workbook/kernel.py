"""The kernel that lectures run on: the Python that runs this command."""

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

KERNELSPEC = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


class OwnKernelOnly(KernelSpecManager):
    """Ignores installed kernelspecs, since another `python3` would not have the workbook.

    With no folder to search, Jupyter offers ipykernel on `sys.executable`.
    """

    def _kernel_dirs_default(self) -> list[str]:
        return []


class WarmKernelOnly(OwnKernelOnly):
    """For JupyterLab: the kernel loads the workbook while the notebook is opening."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--IPKernelApp.extra_extensions=widgets.host.warming"]
        return spec
