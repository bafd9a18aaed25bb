"""The Dockerfile, unchanged, built and run by buildah with no engine and no registry.

The base is a stand-in: Debian's minimal system with its own Python, under the real base's name.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

import psutil

from tests.cluster.machines import for_each
from tests.deployment.programs import output_of, program
from tests.deployment.test_installs import check_a_game_and_the_pages
from tests.needs import missing
from tests.servers import ROOT, Server, running_server


def test_a_game_is_won_on_the_image():
    if os.geteuid() != 0:
        missing("debootstrap and buildah's chroot need root")
    with tempfile.TemporaryDirectory(prefix="kosynka-image-") as name:
        folder = Path(name)
        folder.chmod(0o755)
        buildah = [program("buildah"), "--storage-driver=vfs"]
        buildah += [f"--root={folder}/storage", f"--runroot={folder}/run"]
        make_the_base(buildah)
        wheels = folder / "wheels"
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", wheels]
        download.append("--only-binary=:all:")  # the image has no compiler
        output_of(*download, "-r", ROOT / "requirements/run.txt")
        output_of(*download, "hatchling")
        flags = ["--isolation=chroot", "--pull-never", f"--volume={wheels}:/wheels:ro"]
        output_of(*buildah, "bud", *flags, "--tag=kosynka", ROOT)

        image = json.loads(output_of(*buildah, "inspect", "--type=image", "kosynka"))
        container = output_of(*buildah, "from", "--pull-never", "kosynka").strip()

        class InTheImage(Server):
            def command(self):
                serve = image["OCIv1"]["config"]["Cmd"]
                serve = [word.replace("0.0.0.0:8000", f"127.0.0.1:{self.port}") for word in serve]
                return [*buildah, "run", "--isolation=chroot", container, "--", *serve]

            def kill(self):
                inside = psutil.Process(self.process.pid).children(recursive=True)
                for_each(inside, "kill")  # buildah gives them a session of their own
                super().kill()

        with running_server(kind=InTheImage) as server:
            check_a_game_and_the_pages(server)
            assert "Compiling" not in server.output
            assert psutil.Process(server.process.pid).children(True)[-1].uids().real == 10001


def make_the_base(buildah):
    base = re.match(r"FROM (\S+)", (ROOT / "Dockerfile").read_text())[1]
    container = output_of(*buildah, "from", "scratch").strip()
    files = Path(output_of(*buildah, "mount", container).strip())
    (files / "etc/dpkg/dpkg.cfg.d").mkdir(parents=True)
    (files / "etc/dpkg/dpkg.cfg.d/quick").write_text("force-unsafe-io\n")
    packages = "--include=python3-venv,python-is-python3"
    output_of(program("debootstrap"), "--variant=minbase", packages, "bookworm", files)
    pip = ["--env=PIP_NO_INDEX=1", "--env=PIP_FIND_LINKS=/wheels"]
    output_of(*buildah, "config", "--env=PATH=/usr/sbin:/usr/bin:/sbin:/bin", *pip, container)
    output_of(*buildah, "commit", "--rm", "--disable-compression", container, base)
