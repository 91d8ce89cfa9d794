"""JupyterHub for a class, on one Linux server: sudo jupyterhub -f jupyterhub_config.py

Each student logs in with their own system account, which must be in the group `students`, and
their code runs as that user. The hub listens on this machine only: put an HTTPS server in front.
"""

import os
import sysconfig

from jupyterhub.utils import random_port

c = get_config()  # noqa: F821
scripts = sysconfig.get_path("scripts")

c.PAMAuthenticator.allowed_groups = {"students"}
c.JupyterHub.bind_url = f"http://127.0.0.1:{os.environ.get('HUB_PORT', 8000)}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{random_port()}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{random_port()}"
c.ConfigurableHTTPProxy.command = [f"{scripts}/configurable-http-proxy"]

# The folder is updated when a student's server starts. If that fails, they still get their work.
start = 'umask 077; workbook update ~/my-lectures; exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["/bin/sh", "-c", start, "sh"]
c.Spawner.notebook_dir = "~/my-lectures"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.environment = {"PATH": f"{scripts}:{os.defpath}", "OMP_NUM_THREADS": "1"}
c.Spawner.http_timeout = c.Spawner.start_timeout = 600  # a whole class logs in at once
c.JupyterHub.shutdown_on_logout = True
c.Spawner.args = [
    "--ServerApp.kernel_spec_manager_class=workbook.kernel.WarmKernelOnly",
    "--ServerApp.jpserver_extensions=jupyterlab_jupytext=False",
    # Otherwise any user of this machine could read what another's kernel prints.
    "--MappingKernelManager.transport_encryption=required",
    # Free the memory of a kernel an hour after its tab is closed, and of the server an hour later.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--ServerApp.shutdown_no_activity_timeout=3600",
]
