"""Run a Python command in a fork of an interpreter that has already imported the libraries.

Importing nbgrader or the scientific stack takes longer than most commands and notebooks. The
server imports third-party libraries only, so each child loads Neurona as a new process would.
"""

import atexit
import contextlib
import gc
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading

MAX_REQUEST_BYTES = 2**17
POLL_INTERVAL = 0.02


class ForkedProcess:
    """The part of `subprocess.Popen` that the tests and jupyter_client use."""

    stdin = stdout = stderr = returncode = None

    def __init__(self, status_socket):
        """`status_socket` delivers two messages: the pid, and then the exit status."""
        self.status_socket = status_socket
        self.pid = int(status_socket.recv(32))

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self.status_socket], [], [], timeout)[0]:
            with self.status_socket:
                self.returncode = int(self.status_socket.recv(32))
        return self.returncode

    def wait(self):
        return self.poll(timeout=None)

    def send_signal(self, signal_number):
        if self.poll() is None:
            os.kill(self.pid, signal_number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


class ForkServer:
    """Executes `preload_source` once, at the first request. `launcher` prefixes its command."""

    def __init__(self, preload_source, launcher=()):
        self.preload_source, self.launcher = preload_source, launcher
        self.control_socket, self.lock = None, threading.Lock()

    def start_process(self, arguments, cwd, env=None, output_fd=2):
        """Like `Popen([sys.executable, *arguments])`. They start with a script or `-m`."""
        arguments, env = list(map(str, arguments)), dict(os.environ if env is None else env)
        if sys.platform != "linux":  # macOS's system libraries do not survive a fork
            command = [*self.launcher, sys.executable, *arguments]
            streams = {"stdout": output_fd, "stderr": output_fd}
            return subprocess.Popen(command, cwd=cwd, env=env, start_new_session=True, **streams)
        with self.lock:
            self.control_socket = self.control_socket or self._start_server()
        client_end, server_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with server_end:
            request = json.dumps([arguments, os.path.abspath(cwd), env]).encode()
            socket.send_fds(self.control_socket, [request], [server_end.fileno(), output_fd])
        return ForkedProcess(client_end)

    def run_command(self, arguments, cwd):
        """Return (exit status, stdout and stderr interleaved)."""
        read_fd, write_fd = os.pipe()
        with open(read_fd, encoding="utf-8") as reader:
            with open(write_fd, "wb"):
                process = self.start_process(arguments, cwd, output_fd=write_fd)
            output = reader.read()
        return process.wait(), output

    def _start_server(self):
        client_end, server_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with server_end:
            fd = server_end.fileno()
            command = [*self.launcher, sys.executable, "-P", __file__, str(fd), self.preload_source]
            server = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[fd])
        atexit.register(server.wait)
        atexit.register(client_end.close)  # runs first, and makes the server exit
        return client_end


def fork_on_request(control_socket):
    """Fork once per request, and report each exit status. In a child, return its request."""
    status_fds = {}  # by pid
    while True:
        while status_fds and (exited := os.waitpid(-1, os.WNOHANG))[0]:
            pid, wait_status = exited
            # The client may have closed its end.
            with contextlib.suppress(OSError), open(status_fds.pop(pid), "w") as status_file:
                status_file.write(str(os.waitstatus_to_exitcode(wait_status)))
        if not select.select([control_socket], [], [], POLL_INTERVAL if status_fds else None)[0]:
            continue
        request, fds, _, _ = socket.recv_fds(control_socket, MAX_REQUEST_BYTES, 2)
        if not request:  # pytest has exited
            for pid in status_fds:
                os.kill(pid, signal.SIGKILL)
            os._exit(0)
        status_fd, output_fd = fds
        if pid := os.fork():
            status_fds[pid] = status_fd
            os.close(output_fd)
            continue
        os.setsid()  # before the pid is sent: jupyter_client signals the whole process group
        os.write(status_fd, str(os.getpid()).encode())
        os.dup2(output_fd, 1)
        os.dup2(output_fd, 2)
        for fd in [control_socket.detach(), *fds, *status_fds.values()]:
            os.close(fd)
        return json.loads(request)


def main():
    _, control_fd, preload_source = sys.argv
    gc.disable()
    exec(preload_source, {})
    gc.freeze()  # otherwise a child's collector writes to, and so copies, every shared page
    arguments, cwd, env = fork_on_request(socket.socket(fileno=int(control_fd)))
    gc.enable()
    # The inherited objects cache properties of the server's streams, such as being seekable.
    options = {"encoding": "utf-8", "closefd": False, "buffering": 1}
    sys.stdout = sys.__stdout__ = open(1, "w", **options)  # noqa: SIM115
    sys.stderr = sys.__stderr__ = open(2, "w", errors="backslashreplace", **options)  # noqa: SIM115
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    if arguments[0] == "-m":
        sys.argv, sys.path[:0] = arguments[1:], [cwd]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
