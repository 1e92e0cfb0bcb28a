"""The section on a network: two workers in network namespaces, joined by a slow link.

It needs root and the packages of `scripts/packages list network`. The link is a program, so it
needs no support for delay from the kernel, and takes some of the cores.
"""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from bench.cluster import START_PATIENCE, worker_process
from bench.context import Context
from bench.counting import COUNTING_LIMIT, board_to_explore
from bench.pool import compare, explore, has_workers, on_workers
from bench.runner import Run
from bench.sharing import running

TOOLS = ["ip", "tc", "vde_switch", "wirefilter"]
HOSTS = ["127.1.0.1", "127.1.0.2"]  # They mean nothing outside the two namespaces.
RATE = "1gbit"


def ip(*arguments: str) -> None:
    subprocess.run(["ip", *arguments], check=True)


def inside(namespace: str) -> list[str]:
    return ["ip", "netns", "exec", namespace]


def adopt(name: str, host: str) -> None:
    """Moves the device `name`, once it exists, into the namespace of that name."""
    deadline = time.monotonic() + START_PATIENCE
    while not os.path.exists(f"/sys/class/net/{name}") and time.monotonic() < deadline:
        time.sleep(0.02)
    ip("link", "set", name, "netns", name)
    subprocess.run([*inside(name), "sh", "-ec", f"""
        ip link set lo up
        ip address delete 127.0.0.1/8 dev lo
        echo 1 >/proc/sys/net/ipv4/conf/all/route_localnet
        ip address add {host}/24 dev {name}
        ip link set {name} up
        tc qdisc add dev {name} root tbf rate {RATE} burst 64k latency 20ms"""], check=True)


@contextmanager
def linked_namespaces(context: Context, milliseconds: int) -> Iterator[list[str]]:
    """Each packet takes that long, in either direction."""
    names = [f"ice{os.getpid()}{end}{milliseconds}" for end in "ab"]
    socket = context.runner.folder / f"switch{milliseconds}"
    with ExitStack() as stack:
        for name in names:
            ip("netns", "add", name)
            stack.callback(ip, "netns", "delete", name)
        stack.enter_context(running(context, [
            "sh", "-c", f"sleep infinity | vde_switch --hub --tap {names[0]} --sock {socket}"]))
        adopt(names[0], HOSTS[0])
        link = f"wirefilter -v {socket}:tap://{names[1]} -d {milliseconds}"
        stack.enter_context(running(context, ["sh", "-c", f"sleep infinity | {link}"]))
        adopt(names[1], HOSTS[1])
        yield names


def run_across(context: Context, names: list[str]) -> Run:
    """The client is with the first worker."""
    with ExitStack() as stack:
        workers = [stack.enter_context(worker_process(context, n, host=host, launcher=inside(name)))
                   for n, (name, host) in enumerate(zip(names, HOSTS))]
        command = explore(context, board_to_explore(context), *on_workers(workers))
        run = context.runner.once([*inside(names[0]), *command], COUNTING_LIMIT)
    return run


def network(context: Context) -> None:
    if os.geteuid() != 0 or not all(map(shutil.which, TOOLS)):
        print(f"\nThe network is left out: it needs root, and {', '.join(TOOLS)}.")
        return
    if not has_workers(context):
        return
    with linked_namespaces(context, 0) as near, linked_namespaces(context, 1) as far:
        compare(context, "Two workers on a link of 1 Gbit/s", {
            "No delay": partial(run_across, context, near),
            "1 ms each way": partial(run_across, context, far),
        })
