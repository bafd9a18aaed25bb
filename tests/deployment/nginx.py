"""nginx with the files of deploy/nginx/. Only ports and one folder are changed."""

import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.deployment.programs import program, wait_until
from tests.postgres import free_port
from tests.servers import ROOT


class Nginx:
    def __init__(self, root, names, service_port):
        self.root, self.port, self.https_port = root, free_port(), free_port()
        self.folder, self.url = root / "deploy/nginx", f"http://127.0.0.1:{self.port}"
        self.process = None
        shutil.copytree(ROOT / "deploy", root / "deploy", ignore=shutil.ignore_patterns("local"))
        (self.folder / "local").mkdir()
        for name, old, new in [
            ("nginx.conf", "listen 80;", f"listen 127.0.0.1:{self.port};"),
            ("nginx.conf", "127.0.0.11", f"127.0.0.1:{names.server_address[1]}"),
            ("nginx.conf", "service:8000", f"service:{service_port}"),
            ("nginx.conf", "/var/cache/nginx", str(root)),
            ("https.conf", "listen 443", f"listen 127.0.0.1:{self.https_port}"),
        ]:
            text = (self.folder / name).read_text()
            assert old in text
            (self.folder / name).write_text(text.replace(old, new))

    def start(self):
        command = [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        with (self.root / "output").open("a") as output:
            self.process = subprocess.Popen(
                [*command, "-g", "daemon off;"], stdout=output, stderr=output
            )
        wait_until(self._is_listening)

    def restart(self):
        self.stop()
        self.start()

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    @property
    def output(self):
        return (self.root / "output").read_text()

    def _is_listening(self):
        assert self.process.poll() is None, self.output
        with suppress(ConnectionRefusedError), self.connect():
            return True
        return False


@contextmanager
def running_nginx(names, service_port):
    with tempfile.TemporaryDirectory(prefix="kosynka-nginx-") as root:
        Path(root).chmod(0o755)  # under root, the workers run as another user
        nginx = Nginx(Path(root), names, service_port)
        try:
            nginx.start()
            yield nginx
        finally:
            nginx.stop()
