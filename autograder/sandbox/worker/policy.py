"""Confinement on Linux: Landlock for files, and seccomp for every other system call."""

import ctypes
import errno
import fcntl
import os
import signal
import socket
import sys
import tempfile
import termios
from collections.abc import Iterator
from pathlib import Path

import pyseccomp as seccomp
from py_landlock import AccessFs, Landlock

SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/cpuinfo /proc/meminfo
    /sys/devices/system/cpu /sys/fs/cgroup
"""
# Enough to compute, and to use files where Landlock allows. Any other call fails with EPERM.
SYSTEM_CALLS = """
    access arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep close dup dup2 dup3
    exit exit_group faccessat faccessat2 fdatasync fstat fsync ftruncate futex getcwd getdents64
    getegid geteuid getgid getpid getppid getrandom getrusage gettid gettimeofday getuid lseek
    lstat madvise mbind mkdir mkdirat mprotect mremap munmap nanosleep newfstatat poll ppoll
    pread64 pselect6 pwrite64 read readlink readlinkat readv rename renameat renameat2
    restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn sched_getaffinity
    sched_yield select set_robust_list setitimer alarm sigaltstack stat statx sysinfo time times
    uname unlink unlinkat write writev
    epoll_create1 epoll_ctl epoll_pwait epoll_wait getsockname pipe2 recvfrom
"""
CLONE_THREAD, MAP_SHARED, SOCKET_TYPE_MASK = 0x10000, 1, 0xF
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, INSTRUCTION_BYTES = 1, 22, 2, 8
READ = AccessFs.READ_FILE | AccessFs.READ_DIR

libc = ctypes.CDLL(None, use_errno=True)


class Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class SandboxPolicy:
    """Created in the fork server, so that children inherit the slow, entry-by-entry rules."""

    def __init__(
        self, readable_paths: list[str], private_paths: list[str], scratch: str, cache: str
    ) -> None:
        """The fork server may write to `cache`, and its children may only read it."""
        paths = [*readable_paths, cache, f"{sys.base_prefix}/lib", *SYSTEM_FILES.split()]
        roots = {Path(path).resolve() for path in paths if os.path.exists(path)}
        roots = {root for root in roots if roots.isdisjoint(root.parents)}
        self.program = _compile_filter()
        rules, self.child_rules = Landlock(strict=False), Landlock(strict=False)
        _allow_writing(rules.allow_read_write(cache), scratch)
        excluded = [Path(path).resolve() for path in private_paths]
        for root in roots:
            _allow_reading(self.child_rules, root)
            for path in _subtract_paths(root, excluded):
                _allow_reading(rules, path)
            if root.is_dir():  # an import lists the directory that it searches
                rules.add_path_rule(root, access=AccessFs.READ_DIR)
        rules.add_path_rule("/proc", access=AccessFs.READ_FILE)  # each child keeps one file of it
        rules.apply()

    def confine_child(self, scratch: str) -> None:
        """Restrict writing to this child's `scratch` directory, and apply the seccomp filter."""
        _allow_writing(self.child_rules, scratch)
        _allow_reading(self.child_rules, Path("/proc/self/maps"))  # scikit-learn finds BLAS there
        self.child_rules.apply()
        program = Program(len(self.program) // INSTRUCTION_BYTES, self.program)
        if libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL) or libc.prctl(
            PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.byref(program)
        ):
            raise OSError(ctypes.get_errno(), "seccomp")


def _allow_writing(rules: Landlock, directory: str) -> None:
    rules.allow_read_write(directory).add_path_rule(directory, access=AccessFs.REFER)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)


def _allow_reading(rules: Landlock, path: Path) -> None:
    rules.add_path_rule(path, access=READ if path.is_dir() else AccessFs.READ_FILE)


def _subtract_paths(path: Path, excluded: list[Path]) -> Iterator[Path]:
    """Yield `path`, split into its entries as far as needed to leave out `excluded`."""
    if path in excluded:
        return
    if not any(directory.is_relative_to(path) for directory in excluded):
        yield path
        return
    for entry in path.iterdir():
        if not entry.is_symlink():  # a rule on a link would apply to its target
            yield from _subtract_paths(entry, excluded)


def _compile_filter() -> bytes:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow_if(call: str, argument: int, mask: int, value: int) -> None:
        rules.add_rule(seccomp.ALLOW, call, seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value))

    for call in SYSTEM_CALLS.split():
        rules.add_rule(seccomp.ALLOW, call)
    for call, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a file opened only to read be emptied by O_TRUNC.
        allow_if(call, flags, os.O_TRUNC, 0)
        allow_if(call, flags, os.O_ACCMODE, os.O_WRONLY)
        allow_if(call, flags, os.O_ACCMODE, os.O_RDWR)
    for call in ("chmod", "fchmod", "fchmodat", "utimensat", "listxattr"):
        # Landlock cannot restrict these by path. They do nothing and succeed, so copying works.
        rules.add_rule(seccomp.ERRNO(0), call)
    allow_if("mmap", 3, MAP_SHARED, 0)  # writes to a shared map would go uncounted
    # asyncio wakes its loop through a pair. A stream socket cannot be pointed at another address.
    allow_if("socketpair", 1, SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    rules.add_rule(seccomp.ALLOW, "sendto", seccomp.Arg(4, seccomp.EQ, 0))
    allow_if("clone", 0, CLONE_THREAD, CLONE_THREAD)
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # so that libc falls back on clone
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read only
    for command in ("GETFD", "SETFD", "GETFL", "DUPFD_CLOEXEC", "GETLK", "SETLK"):
        allow_if("fcntl", 1, 0xFFFFFFFF, getattr(fcntl, f"F_{command}"))
    for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.TCGETS):
        allow_if("ioctl", 1, 0xFFFFFFFF, request)
    with tempfile.TemporaryFile() as compiled:
        rules.export_bpf(compiled)
        compiled.seek(0)
        return compiled.read()
