"""`pbem host`, against a bare repository whose branch a web server on loopback serves."""

import io
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from pbem.cli.host import pages_of
from pbem.runs import hosting
from pbem.web import runtime
from tests.browsers import ROOT, Player, chromium, hosted, pyodide
from tests.cli.test_timer import user  # noqa: F401
from tests.cli.test_watch import until
from tests.club import Club, pbem
from tests.mail.clients import gmail
from tests.runs.mailing import Letter, seat_flags
from tests.runs.test_moderating import YES, Phone, tap
from tests.servers import PASSWORD
from tests.web.test_player_page import mail_from

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the host is a shell script")

MANUAL = "".join((ROOT / page).read_text("utf-8") for page in ("README.md", "docs/moderator.md"))


def git(folder, *arguments):
    command = ["git", "-c", "user.name=Ana", "-c", "user.email=ana@example.org", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


class Remote:
    """While its Pages are on, each push is checked out for the web server."""

    def __init__(self, path, www, url):
        self.path, self.www, self.url = path, www, url
        git(path.parent, "init", "--bare", path)
        self.switch(on=True)

    def switch(self, on):
        deploy = f"git --work-tree={self.www} read-tree -u --reset gh-pages"
        hook = self.path / "hooks" / "post-receive"
        hook.write_text(f"#!/bin/sh\necho >> pushes\n{deploy if on else ''}\n")
        hook.chmod(0o755)

    def host(self, *flags, status=0):
        return pbem("host", self.path, "--url", self.url, *flags, status=status)

    def commit(self, branch, name):
        """Add a file, as someone else."""
        clone = self.path.with_name("clone")
        shutil.rmtree(clone, ignore_errors=True)
        git(self.path.parent, "clone", self.path, clone)
        known = git(self.path, "branch", "--list", branch)
        git(clone, "checkout", *(() if known else ("--orphan",)), branch)
        (clone / name).write_text("mine")
        git(clone, "add", name)
        git(clone, "commit", "-m", "Mine")
        git(clone, "push", "origin", branch)

    @property
    def files(self):
        return git(self.path, "ls-tree", "-r", "--name-only", "gh-pages").split()

    @property
    def pushes(self):
        return (self.path / "pushes").stat().st_size


@pytest.fixture
def remote(tmp_path, monkeypatch):
    monkeypatch.setattr("pbem.cli.host._PATIENCE", 0)
    monkeypatch.setattr(hosting, "_RUNS_PATIENCE", 0)
    (www := tmp_path / "www").mkdir()
    with hosted(www) as server:
        yield Remote(tmp_path / "remote.git", www, server.url)


@pytest.fixture
def release(monkeypatch):
    """Install a version of pbem with a tiny page, as the real one takes seconds to make."""

    def install(name):
        monkeypatch.setattr(hosting, "version", lambda: f"pbem-{name}")
        files = {f"page-{name}/main.js": b"", "index.html": b"<p>"}
        monkeypatch.setattr(runtime, "site_files", lambda source: dict(files))

    install("one")
    return install


def links(remote, letter):
    return re.findall(rf"{remote.url}\?#\S+", letter.text)


@pytest.mark.parametrize(
    ("address", "branch", "url", "switch"),
    [
        ("git@github.com:Ana/Club.git", "gh-pages", "ana.github.io/Club/", "/settings/pages"),
        ("https://x:token@github.com/ana/a.b/", "gh-pages", "ana.github.io/a.b/", "public"),
        ("ssh://git@github.com:22/ana/Ana.github.io", "gh-pages", "ana.github.io/", "public"),
        ("https://codeberg.org/ana/club.git", "pages", "ana.codeberg.page/club/", "webhook"),
    ],
)
def test_the_address_and_the_switch_follow_from_the_remote(address, branch, url, switch):
    pages = pages_of(address, None)
    assert pages[:2] == (branch, f"https://{url}")
    assert switch in pages.switch
    assert "token" not in pages.switch
    assert pages_of(address, "www").branch == "www"
    assert pages_of(re.sub("github|codeberg", r"not\g<0>", address), None).url is None


def test_present_and_future_games_link_to_the_page_and_none_is_published(club, remote, release):
    seats = seat_flags(zenobia="plain", ben="plain")
    club.new(*seats)
    assert "No game is published" in remote.host().said
    Club(club.folder, "later.yaml").new(*seats)
    letters = [Letter(path.read_bytes()) for path in club.folder.glob("outbox/*.eml")]
    assert [bool(links(remote, letter)) for letter in letters] == [True] * 4
    assert remote.files == [".nojekyll", "index.html", "page-one/main.js", "pbem-files.json"]


def test_no_letter_links_to_it_until_it_is_served_and_it_can_be_run_again(
    club, remote, release, monkeypatch
):
    remote.switch(on=False)
    assert "serve the branch gh-pages" in remote.host(status=4).said
    assert "page none" in pbem("set").said

    def deploy(seconds):
        git(remote.path, f"--work-tree={remote.www}", "read-tree", "-u", "--reset", "gh-pages")

    monkeypatch.setattr("pbem.cli.host._PATIENCE", 60)
    monkeypatch.setattr(hosting, "time", SimpleNamespace(monotonic=lambda: 0, sleep=deploy))
    assert "to serve it.." in remote.host().said
    assert f"page {remote.url}" in pbem("set").said


def test_it_touches_no_other_branch_nor_the_working_tree_and_keeps_one_commit(
    club, remote, release
):
    remote.commit("main", "README")
    git(club.folder, "clone", "--branch", "main", remote.path, ".")
    (club.folder / "README").write_text("edited")

    def around():
        return git(remote.path, "rev-parse", "main"), git(club.folder, "status", "-sb")

    before = around()
    for name in ("one", "two", "three"):
        release(name)
        pbem("host", "origin", "--url", remote.url)
    assert around() == before
    assert git(remote.path, "rev-list", "--count", "gh-pages") == "1\n"


@pytest.mark.parametrize(
    ("hosted_before", "name"), [(False, "index.html"), (True, "index.html"), (True, "cv.html")]
)
def test_a_branch_with_someone_elses_file_is_refused(club, remote, release, hosted_before, name):
    if hosted_before:
        remote.host()
    remote.commit("gh-pages", name)
    before = git(remote.path, "show-ref")
    assert name in remote.host(status=2).said
    assert git(remote.path, "show-ref") == before


def test_a_sites_own_domain_is_kept(club, remote, release):
    remote.host()
    remote.commit("gh-pages", "CNAME")
    remote.host()
    assert "CNAME" in remote.files


def test_a_wrong_call_says_what_is_missing(club, remote, release):
    assert "--url" in pbem("host", remote.path, status=2).said
    assert "web address" in pbem("host", remote.path, "--url", "nowhere", status=2).said
    assert "cannot be called" in remote.host("--branch", "a:main", status=2).said
    assert "no folder" in remote.host("game.yaml", status=2).said
    assert "git says" in pbem("host", "gone.git", "--url", remote.url, status=4).said
    assert git(remote.path, "branch") == ""


def test_games_are_pushed_within_the_rate_and_can_be_taken_down(office, remote, release):
    office.new()
    assert "will be public" in remote.host("--games").said
    published = remote.www / "games" / "game" / "game.yaml"
    office.bid(ana=13, ben=5, cy=4)
    assert f"{remote.url}games/" in office.last["ana"].text
    assert (remote.pushes, published.read_bytes() == office.club.path.read_bytes()) == (1, False)
    for _ in range(2):
        office.wait(minutes=10)
        office.run()
        assert (remote.pushes, published.read_bytes()) == (2, office.club.path.read_bytes())
    remote.host()
    assert not published.exists()
    assert "site none" in pbem("set").said


def test_games_that_were_taken_down_stay_down_though_the_host_was_slow(office, remote, release):
    office.new()
    remote.host("--games")
    pbem("host", remote.path, "--url", f"{remote.url}not-yet/", status=4)
    office.wait(minutes=10)
    office.bid(ana=13, ben=5, cy=4)
    assert [name for name in remote.files if name.startswith("games/")] == []
    assert "games/" not in office.last["ana"].text


def test_moving_to_another_branch_says_that_the_games_are_still_on_the_old(club, remote, release):
    club.new()
    remote.host("--games")
    assert "still public on the branch gh-pages" in remote.host("--branch", "www").said


def test_a_rematch_is_pushed_only_after_the_letters(office, remote, release, monkeypatch):
    phone = Phone(office).set_up()
    remote.host("--games")
    ended = phone.send(tap(phone.send(tap(phone.status(), "End the game")), YES))
    proposal = phone.send(tap(ended, "Start the rematch"))
    sent, push, known = [], hosting.push, len(office.smtpd.messages)
    monkeypatch.setattr(
        hosting, "push", lambda *given: (sent.append(len(office.smtpd.messages)), push(*given))
    )
    office.wait(minutes=10)
    phone.run(tap(proposal, YES))
    assert sent == [known + 1]


def test_a_run_by_hand_pushes_the_games_too(table, remote, release):
    remote.host("--games")
    table.wait(minutes=10)
    table.new()
    assert "games/game/index.html" in remote.files


def test_a_failed_push_comes_after_the_letters_and_is_mailed_once(office, remote, release):
    remote.host("--games")
    office.new()
    pbem("set", "moderator=me@example.org")
    away = remote.path.rename(remote.path.with_name("away"))
    for player, card in (("ana", 13), ("ben", 5)):
        office.wait(minutes=10)
        office.order(player, power=card)
        assert "not pushed" in pbem("mail", ".", status=4).err
    sent = office.smtpd.messages[3:]
    assert [each.recipient.partition("@")[0] for each in sent] == ["ana", "me", "ben"]
    away.rename(remote.path)
    office.wait(minutes=10)
    pbem("mail", ".")
    assert "games/game/index.html" in remote.files


def test_after_an_upgrade_the_next_run_pushes_the_page_first(office, remote, release):
    remote.host()
    office.new()
    release("two")
    for player, card in (("ana", 13), ("ben", 5), ("cy", 4)):
        office.order(player, power=card)
    office.run()
    assert links(remote, office.fresh["ana"])
    assert "pbem-two" in (remote.www / "index.html").read_text()
    assert {"page-one/main.js", "page-two/main.js"} <= set(remote.files)
    office.wait(hours=1)
    office.run()
    assert remote.pushes == 2


@pytest.mark.parametrize("fault", ["push", "serving"])
def test_letters_go_with_no_link_while_the_page_is_out_of_date(office, remote, release, fault):
    remote.host()
    release("two")
    refusal = remote.path / "hooks" / "pre-receive"
    if fault == "push":
        refusal.symlink_to(shutil.which("false"))
    remote.switch(on=False)
    ran = pbem("new", "game.yaml", *seat_flags(ana="plain", ben="plain"), status=4)
    assert "without their link" in ran.err
    office.run(status=None)
    assert [links(remote, letter) for letter in office.fresh.values()] == [[], []]

    refusal.unlink(missing_ok=True)
    office.wait(minutes=10)
    office.run(status=None)
    git(remote.path, f"--work-tree={remote.www}", "read-tree", "-u", "--reset", "gh-pages")
    office.post(office.reply("ana", "status"))
    office.run()
    assert links(remote, office.fresh["ana"])


def manual(heading):
    """The commands of the first block after these words, with no comments."""
    block = re.search(rf"{heading}.*?```sh(?:ell)?\n(.*?)```", MANUAL, re.DOTALL)[1]
    return [line.partition("#")[0].strip() for line in block.splitlines()]


@pytest.fixture
def follow(remote, account, monkeypatch, tmp_path):
    """Type a line of the manual, with what loopback needs added, and answer its questions."""
    added = {
        "mail": ["--ca-file", account.ca_file, "--smtp-security", "starttls"],
        "host": ["--url", remote.url, "--runtime", ROOT / "node_modules" / "pyodide"],
    }
    servers = (f"{server.host}:{server.port}" for server in (account.imap, account.smtp))
    answers = "\n".join([account.address, *servers, "ana@example.org"])
    monkeypatch.setattr("sys.stdin", io.StringIO(answers))
    monkeypatch.setattr("pbem.cli.mail_setup._ask_unseen", lambda question: PASSWORD)

    def type_in(line):
        if not line.startswith("pbem "):
            key = tmp_path / "home" / "moderator.key"
            return subprocess.run(["sh", "-ec", line.replace("KEY", str(key))], check=True)
        _, command, *words = shlex.split(re.sub(r"git@\S+", str(remote.path), line))
        is_anew = command == "mail" and not Path("private/mail.yaml").exists()
        return pbem(command, *words, *(added[command] if is_anew or command == "host" else ()))

    return type_in


def letter_to(name, smtpd):
    return Letter([m.raw for m in smtpd.messages if m.recipient == f"{name}@example.org"][-1])


@pytest.mark.long
def test_a_club_is_moved_as_the_manual_says(
    club, follow, release, remote, account, dovecot, smtpd, tmp_path, monkeypatch
):
    for line in manual("four commands"):
        follow(line)
    dovecot.deliver(account.user, gmail(letter_to("ana", smtpd).raw, "power: 13"))
    pbem("mail", ".")

    lines, moved = manual("always on"), Club(tmp_path / "server" / "club")
    for line in lines[:2]:
        follow(line)
    moved.folder.parent.mkdir()
    shutil.move(club.folder, moved.folder)
    shutil.rmtree(tmp_path / "home")
    monkeypatch.chdir(moved.folder)
    sent = len(smtpd.messages)
    for name, card in (("ben", 5), ("cy", 4)):
        dovecot.deliver(account.user, gmail(letter_to(name, smtpd).raw, f"power: {card}"))
    for line in lines[2:]:
        follow(line)
    assert moved.waiting == [("ana", "turn")]
    assert len(smtpd.messages) == sent + 3
    assert links(remote, letter_to("ana", smtpd))
    assert (tmp_path / "user" / "crontab").read_text().count("\n") == 1


@pytest.mark.long
def test_the_manuals_four_commands_lead_to_a_tapped_move_being_played(
    club, follow, remote, account, dovecot, smtpd, tmp_path, monkeypatch
):
    pyodide()
    commands = manual("four commands")
    assert len(commands) == 4
    for line in commands:
        follow(line)
    assert "moderator ana@example.org" in pbem("set").said
    invitations = {name: letter_to(name, smtpd) for name in ("ana", "ben", "cy")}

    # The page is replaced after the invitations have gone, and the tick upgrades it once more.
    with monkeypatch.context() as patch:
        statics = runtime.page_statics
        patch.setattr(runtime, "page_statics", lambda codes: statics(codes) | {"added.js": b""})
        patch.setattr(hosting, "version", lambda: "pbem-next")
        pbem("mail", ".")
    assert "pbem-next" in (remote.www / "index.html").read_text()

    tick = (tmp_path / "user" / "crontab").read_text().split(" ", 5)[5]
    with subprocess.Popen(["sh", "-c", tick], start_new_session=True) as watch:
        try:
            with chromium() as driver:
                player = Player(driver)
                player.resize(390, 800)
                old_link = (ROOT / "tests" / "frozen" / "link-1.1.0.txt").read_text().strip()
                player.open(f"{remote.url}?#{old_link}")
                assert player.taps()
                player.open(links(remote, invitations["ana"])[0])
                taps = player.make_any_move(Random(0))
                player.click("#send")
                dovecot.deliver(account.user, mail_from(player))
            card = int(re.search(r"\d+", taps[0])[0])
            others = [number for number in (1, 2, 3) if number != card]
            for name, number in zip(("ben", "cy"), others, strict=False):
                dovecot.deliver(account.user, gmail(invitations[name].raw, f"power: {number}"))
            until(lambda: club.waiting[0][1] == "turn")
        finally:
            os.killpg(watch.pid, signal.SIGTERM)
    assert club.game.position["players"]["ana"]["power"] == card
    assert (club.folder / "private" / "timer.log").read_text() == ""
