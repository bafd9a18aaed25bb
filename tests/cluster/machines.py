"""docs/cluster.md as plain processes: three loopback addresses stand for the three machines.

Each runs etcd, Patroni, HAProxy, nginx and a copy, from the files that `configure` writes. Only
folders, and the listeners on 127.0.0.1, are changed.
"""

import os
import random
import re
import shutil
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.clients import RemoteApi
from tests.deployment.manual import block, follow
from tests.deployment.programs import output_of, program, wait_until
from tests.servers import ROOT, Server

USER = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
NGINX = """
daemon off; pid nginx.pid; events {}
http {
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; scgi_temp_path temp; uwsgi_temp_path temp;
    include site.conf;
}
"""


def variables(file):
    return dict(re.findall(r"^(\w+)=(.*)", file.read_text(), flags=re.M))


def rewrite(file, changes):
    text = file.read_text()
    for old, new in changes.items():
        assert old in text, f"{old} is not in {file}"
        text = text.replace(old, new)
    file.write_text(text)


class Machine:
    def __init__(self, root, address, others, secrets):
        self.root, self.address, self.processes = root, address, {}
        self.url = f"http://{address}:8080"
        shutil.copytree(ROOT / "deploy", root / "deploy")
        script, owner = root / "deploy/cluster/configure", f"-o {USER}" if USER else ""
        rewrite(
            script, {" /etc/": f" {root}/etc/", ">/etc/": f">{root}/etc/", "-o postgres": owner}
        )
        output_of("bash", script, secrets, address, *others)

        to_primary, to_copies = f"{address}:5000", f"{address}:8001"
        self.patroni_config = root / "etc/patroni/config.yml"
        rewrite(self.patroni_config, {"/var/lib/postgresql": str(root), "/etc/": f"{root}/etc/"})
        rewrite(root / "etc/default/etcd", {"/var/lib": str(root)})
        rewrite(root / "etc/kosynka.env", {"127.0.0.1:5000": to_primary})
        rewrite(
            root / "etc/haproxy/haproxy.cfg",
            {"127.0.0.1:5000": to_primary, "127.0.0.1:8000": to_copies, "user haproxy": ""}
            | {"/dev/log": "stderr", "maxconn 8000": "maxconn 400"},
        )
        (root / "deploy/nginx/nginx.conf").write_text(NGINX)
        rewrite(
            Path(shutil.copy(root / "deploy/debian/site.conf", root / "deploy/nginx")),
            {"listen 80;": f"listen {address}:8080;", "listen [::]:80;": ""}
            | {"127.0.0.1:8000": to_copies, "/var/log/nginx": str(root)},
        )
        root.chmod(0o755)
        if USER:
            shutil.chown(root, USER)

        settings = variables(root / "etc/kosynka.env") | {"PGAPPNAME": address}
        del settings["KOSYNKA_DATA_DIR"], settings["KOSYNKA_CACHE_DIR"]
        unit = variables(root / "etc/systemd/system/kosynka.service.d/cluster.conf")
        self.copy = Server(root, settings, [*unit["ExecStart"].split()[2:], "--workers=1"])
        self.copy.url = f"http://{address}:8000"

    def start(self, name):
        etc, env, user = self.root / "etc", {"PATH": "/usr/bin:/bin"}, None
        if name == "etcd":
            arguments, env = [], env | variables(etc / "default/etcd")
        elif name == "patroni":
            arguments, user = [self.patroni_config], USER
        elif name == "haproxy":
            arguments = ["-db", "-f", etc / "haproxy/haproxy.cfg"]
        else:
            arguments = ["-p", self.root / "deploy/nginx", "-c", "nginx.conf", "-e", "stderr"]
        with (self.root / f"{name}.log").open("a") as log:
            self.processes[name] = psutil.Popen(
                [program(name), *arguments],
                env=env,
                user=user,
                cwd=self.root,
                stdout=log,
                stderr=log,
            )

    def database_processes(self):
        """Patroni and PostgreSQL, which is not its child."""
        found = [self.processes["patroni"]] if "patroni" in self.processes else []
        with suppress(FileNotFoundError, IndexError, psutil.Error):
            postmaster = psutil.Process(
                int((self.root / "kosynka/postmaster.pid").read_text().split()[0])
            )
            if Path(postmaster.cwd()) == self.root / "kosynka":
                found += [postmaster, *postmaster.children()]
        return found

    def stop(self):
        if self.copy.process:
            self.copy.kill()
        processes = self.database_processes()
        for process in self.processes.values():
            with suppress(psutil.Error):
                processes += [process, *process.children(recursive=True)]
        for_each(processes, "kill")
        psutil.wait_procs(processes, timeout=5)

    def has_role(self, role):
        """By Patroni's own health checks: `primary`, `sync` or `replica`."""
        with suppress(OSError):
            urllib.request.urlopen(f"http://{self.address}:8008/{role}", timeout=2).close()
            return True
        return False


def for_each(processes, action):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            getattr(process, action)()


class Cluster:
    def __init__(self, machines):
        self.machines = machines
        self.urls = [machine.url for machine in machines]

    def with_role(self, role):
        return [machine for machine in self.machines if machine.has_role(role)]

    def wait_until_whole(self):
        """Returns the primary, once it has two standbys, one of them synchronous."""

        def is_whole():
            time.sleep(0.5)
            return [len(self.with_role(role)) for role in ("primary", "replica", "sync")] == [
                1,
                2,
                1,
            ]

        wait_until(is_whole)
        return self.with_role("primary")[0]

    def patronictl(self, *arguments):
        config = self.machines[0].patroni_config
        return output_of(program("patronictl"), "-c", config, *arguments)


@contextmanager
def running_cluster():
    for name in ("etcd", "patroni", "haproxy", "nginx", "openssl"):
        program(name)
    network = f"127.{random.SystemRandom().randrange(1, 255)}.{os.getpid() % 256}"
    addresses = [f"{network}.{host}" for host in (11, 12, 13)]
    # Three databases and three etcds that all sync one disk can stall for longer than a lease.
    memory = "/dev/shm" if shutil.disk_usage("/dev/shm").free > 2**30 else None
    with ExitStack() as stack:
        folder = Path(
            stack.enter_context(tempfile.TemporaryDirectory("-cluster", "kosynka-", memory))
        )
        folder.chmod(0o755)
        follow(block("cluster.md", "Set it up"), cwd=folder)
        machines = []
        for address in addresses:
            others = [other for other in addresses if other != address]
            machines.append(Machine(folder / address, address, others, folder / "cluster.secrets"))
            stack.callback(machines[-1].stop)
        cluster = Cluster(machines)
        for name in ("etcd", "patroni", "haproxy", "nginx"):
            for machine in machines:
                machine.start(name)
        cluster.wait_until_whole()
        wait_until(lambda: machines[0].copy.run("migrate").returncode == 0)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda machine: machine.copy.start(), machines))
        for url in cluster.urls:
            wait_until(lambda url=url: RemoteApi(url).get("/readyz").status == 200)
        yield cluster
