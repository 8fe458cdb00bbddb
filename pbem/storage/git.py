"""The archive and the page's branch, kept with the real git."""

import hashlib
import json
import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pbem.engine.errors import WrongCall

_PATIENCE, _TO_UPLOAD = 60, 600
# On the page's branch, it lists what pbem wrote there.
_MANIFEST = "pbem-files.json"
# These would point git at the repository of whatever called pbem, a hook for instance.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class GitError(Exception):
    """Says what git said, or that it is missing."""


class Repository:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def exists(self) -> bool:
        """Raises `GitError` if there is one, but git distrusts its owner."""
        done = self._call(("rev-parse", "--is-inside-work-tree"), b"")
        if b"safe.directory" in done.stderr:
            raise GitError(_complaint(done))
        return done.returncode == 0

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

    def tag(self, name: str, path: Path, title: str, mark: str) -> None:
        """Tag the file's last commit, unless a tag has this `mark` in its message already.

        If the name is taken, as when a game ends again after an undo, the tag is `NAME-2`.
        """
        if mark.encode() in self._run("tag", "--list", "--format=%(contents)"):
            return
        taken = self._run("tag", "--list").decode(errors="replace").casefold().split()
        names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 2)))
        free = next(tag for tag in names if tag.casefold() not in taken)
        commit = self._run("rev-list", "-1", "HEAD", "--", path.name).decode().strip()
        options = "--annotate", "--message", f"{title}\n\n{mark}"
        self._run(*self._identity(), "tag", *options, free, commit)

    def push(self) -> None:
        if self._works("rev-parse", "@{upstream}"):
            self._run("push", "--quiet", "--follow-tags")
            return
        remotes = self._run("remote").decode(errors="replace").split()
        if len(remotes) != 1 and "origin" not in remotes:
            raise GitError("git has nowhere to push to. Run `git remote add origin URL`.")
        remote = "origin" if "origin" in remotes else remotes[0]
        self._run("push", "--quiet", "--follow-tags", "--set-upstream", remote, "HEAD")

    def address_of(self, remote: str) -> str:
        """Of a remote's name, address or path, as it is meant from any folder."""
        named = self._call(("config", "--get", f"remote.{remote}.url"), b"").stdout.strip()
        remote, here = (os.fsdecode(named), self._folder) if named else (remote, Path())
        return str((here / remote).resolve()) if os.path.isdir(here / remote) else remote  # noqa: PTH112

    def replace_branch(
        self, remote: str, branch: str, files: Mapping[str, bytes], dropped: str
    ) -> None:
        """Make the remote's branch one commit: these files, and its own outside `dropped`.

        This folder becomes a bare repository. Raises `WrongCall` if the branch is someone else's.
        """
        ref, bare = f"refs/heads/{branch}", "--git-dir=."
        if not self._works("check-ref-format", ref):
            raise WrongCall(f"A branch cannot be called {branch}. Give another with --branch.")
        self._run("init", "--quiet", "--bare")
        old, blobs = "", {}
        if self._run(bare, "ls-remote", "--", remote, ref):
            self._run(bare, "fetch", "--depth=1", "--no-tags", "--", remote, f"+{ref}:refs/theirs")
            old = self._run(bare, "rev-parse", "refs/theirs").decode().strip()
            blobs = self._own_blobs(old, branch)
        blobs = {name: blob for name, blob in blobs.items() if not name.startswith(dropped)}
        hashed = {name: b"blob %d\0%s" % (len(content), content) for name, content in files.items()}
        blobs |= {name: hashlib.sha1(blob).hexdigest() for name, blob in hashed.items()}
        files = {**files, _MANIFEST: json.dumps(blobs, indent=1, sort_keys=True).encode()}
        # Unlike `add` and `commit`, fast-import heeds no filter or identity of the user's.
        stream = [b"commit refs/ours\ncommitter pbem <pbem@localhost> now\ndata 9\npbem host\n"]
        stream += (f"M 644 {blobs[n]} {n}\n".encode() for n in blobs.keys() - files.keys())
        for name, data in files.items():
            stream.append(b"M 644 inline %s\ndata %d\n%s\n" % (name.encode(), len(data), data))
        self._run(bare, "fast-import", "--force", "--date-format=now", given=b"".join(stream))
        lease = f"--force-with-lease={ref}:{old}"
        self._run(bare, "push", lease, "--", remote, f"refs/ours:{ref}", patience=_TO_UPLOAD)

    def _own_blobs(self, commit: str, branch: str) -> dict[str, str]:
        listed = self._run("--git-dir=.", "ls-tree", "-rz", commit).decode(errors="replace")
        blobs = {name: blob for blob, name in re.findall(r"(\w+)\t([^\0]+)", listed)}
        ours = {}
        if manifest := blobs.pop(_MANIFEST, None):
            with suppress(ValueError, TypeError):
                ours = dict(json.loads(self._run("--git-dir=.", "cat-file", "blob", manifest)))
            ours["CNAME"] = blobs.get("CNAME")  # GitHub keeps a site's own domain there
        if foreign := [name for name, blob in blobs.items() if ours.get(name) != blob]:
            raise WrongCall(
                f"Nothing was pushed, as the branch {branch} has files that pbem did not write, "
                f"such as {foreign[0]}. Give `pbem host` another repository, or another --branch."
            )
        return blobs

    def is_shallow(self) -> bool:
        return self._run("rev-parse", "--is-shallow-repository").strip() == b"true"

    def versions(self, path: Path) -> Iterator[tuple[str, bytes]]:
        """Each commit that changed the file, oldest first, with the file as it was."""
        if not self._works("rev-parse", "--verify", "HEAD"):
            return
        # Unlike `git log`, this heeds no setting of the reader's, and leaves out no merge.
        options = "--full-history", "--topo-order", "--reverse"
        for commit in self._run("rev-list", *options, "HEAD", "--", path.name).decode().split():
            wanted = f"{commit}:./".encode() + os.fsencode(path.name) + b"\n"
            header, _, content = self._run("cat-file", "--batch", given=wanted).partition(b"\n")
            if not header.endswith(b" missing"):
                yield commit, content[:-1]

    def _identity(self) -> list[str]:
        defaults = {"user.name": "pbem", "user.email": "pbem@localhost"}
        missing = {
            name: value for name, value in defaults.items() if not self._works("config", name)
        }
        return [part for name, value in missing.items() for part in ("-c", f"{name}={value}")]

    def _works(self, *arguments: str) -> bool:
        return self._call(arguments, b"").returncode == 0

    def _run(self, *arguments: str, given: bytes = b"", patience: int = _PATIENCE) -> bytes:
        done = self._call(arguments, given, patience)
        if done.returncode:
            raise GitError(_complaint(done))
        return done.stdout

    def _call(
        self, arguments: Sequence[str], given: bytes, patience: int = _PATIENCE
    ) -> "subprocess.CompletedProcess[bytes]":
        environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        environment |= {"GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1"}
        try:
            return subprocess.run(
                ["git", *arguments],
                cwd=self._folder,
                env=environment,
                input=given,
                capture_output=True,
                timeout=patience,
                check=False,
                # Under a timer on Windows, it would open a window at every run.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except subprocess.TimeoutExpired:
            raise GitError(f"git gave no answer in {patience} seconds.") from None
        except OSError:
            raise GitError("git is not installed, or not on the PATH.") from None


def _complaint(done: "subprocess.CompletedProcess[bytes]") -> str:
    """The line that gives the cause, which warnings and a push's address may come before."""
    said = (done.stderr or done.stdout).decode(errors="replace").strip().splitlines()
    causes = [line for line in said if line.startswith(("fatal:", "error:", " ! "))]
    line = " ".join(next(iter(causes or said), "it failed").split()).removeprefix("! ")
    line = re.sub(r"://[^/\s]*@", "://", line)  # a remote's address may hold a token
    advice = " If no git is running, delete that file." if ".lock'" in line else ""
    return f"git says: {line.rstrip('.')}.{advice}"
