"""The archive, kept with the real git."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

_PATIENCE = 60
# These would point git at the repository of whatever called pbem, a hook for instance.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class GitError(Exception):
    """Says what git said, or that it is missing."""


class Repository:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def exists(self) -> bool:
        return self._works("rev-parse", "--is-inside-work-tree")

    def create(self) -> None:
        self._run("init", "--quiet")

    def commit(self, paths: Sequence[Path], message: str) -> None:
        """Commit these files if they changed, and leave alone whatever else is staged."""
        names = b"\0".join(os.fsencode(path.relative_to(self._folder)) for path in paths)
        from_input = "--pathspec-from-file=-", "--pathspec-file-nul"
        self._run("add", "--force", *from_input, given=names)
        staged = self._run("diff", "--cached", "--name-only", "--relative", "-z").split(b"\0")
        if set(staged) & set(names.replace(os.sep.encode(), b"/").split(b"\0")):
            options = "--quiet", "--only", "--message", message
            self._run(*self._identity(), "commit", *options, *from_input, given=names)

    def tag(self, name: str, message: str) -> None:
        """Tag the last commit. A game that ends twice, after an undo, gets `NAME-2`."""
        taken = self._run("tag", "--list").decode(errors="replace").split()
        here = self._run("tag", "--points-at", "HEAD").decode(errors="replace").split()
        for tag in (name, *(f"{name}-{number}" for number in range(2, len(taken) + 2))):
            if tag not in taken:
                self._run(*self._identity(), "tag", "--annotate", "--message", message, tag)
            if tag in here or tag not in taken:
                return

    def push(self) -> None:
        if self._works("rev-parse", "@{upstream}"):
            self._run("push", "--quiet", "--follow-tags")
        else:
            self._run("push", "--quiet", "--follow-tags", "--set-upstream", "origin", "HEAD")

    def is_shallow(self) -> bool:
        return self._run("rev-parse", "--is-shallow-repository").strip() == b"true"

    def versions(self, path: Path) -> Iterator[tuple[str, bytes]]:
        """Each commit that changed the file, oldest first, with the file as it was."""
        options = "--full-history", "--topo-order", "--reverse", "--diff-filter=d", "--format=%H"
        for commit in self._run("log", *options, "--no-patch", "--", path.name).decode().split():
            yield commit, self._run("cat-file", "blob", f"{commit}:./{path.name}")

    def _identity(self) -> list[str]:
        defaults = {"user.name": "pbem", "user.email": "pbem@localhost"}
        missing = {
            name: value for name, value in defaults.items() if not self._works("config", name)
        }
        return [part for name, value in missing.items() for part in ("-c", f"{name}={value}")]

    def _works(self, *arguments: str) -> bool:
        return self._call(arguments, b"").returncode == 0

    def _run(self, *arguments: str, given: bytes = b"") -> bytes:
        done = self._call(arguments, given)
        if done.returncode:
            said = (done.stderr or done.stdout).decode(errors="replace").strip().splitlines()
            advice = " If no git is running, delete that file." if b".lock'" in done.stderr else ""
            raise GitError(f"git says: {said[0].rstrip('.') if said else 'it failed'}.{advice}")
        return done.stdout

    def _call(self, arguments: Sequence[str], given: bytes) -> "subprocess.CompletedProcess[bytes]":
        environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        environment |= {"GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1"}
        try:
            return subprocess.run(
                ["git", *arguments],
                cwd=self._folder,
                env=environment,
                input=given,
                capture_output=True,
                timeout=_PATIENCE,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise GitError(f"git gave no answer in {_PATIENCE} seconds.") from None
        except OSError:
            raise GitError("git is not installed, or not on the PATH.") from None
