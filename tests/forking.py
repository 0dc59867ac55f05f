"""Servers forked from a process that has the program loaded, since starting one afresh takes two seconds."""

import json
import os
import signal
import subprocess
import sys

from serving import Served

_GONE = "gone\n"


class Forker:
    """It has one server at a time, and stands for that one's process."""

    def __init__(self):
        self._parent = subprocess.Popen(
            [sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._pid = 0

    def fork(self, arguments, env):
        """Returns the server's first line."""
        print(json.dumps([arguments, env]), file=self._parent.stdin, flush=True)
        self._pid = int(self._parent.stdout.readline())
        if (line := self._parent.stdout.readline()) == _GONE:
            self._pid = 0
            raise RuntimeError("The server did not start.")
        return line

    def kill(self):
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)
            self._pid = 0
            while self._parent.stdout.readline() not in (_GONE, ""):
                pass

    def close(self):
        self.kill()
        self._parent.stdin.close()
        self._parent.wait()
        self._parent.stdout.close()


class Forked(Served):
    def __init__(self, forker, campaign):
        self._forker = forker
        super().__init__(campaign)

    def _launch(self, arguments, env):
        return self._forker.fork(arguments, env)

    def kill(self):
        self._forker.kill()
        self.http.close()


def _fork_on_request():
    import gc

    import lastgasp.web.server  # noqa: F401
    from lastgasp.cli import main
    from lastgasp.web.pages import templates

    for name in templates.list_templates():
        templates.get_template(name)
    gc.freeze()
    for line in sys.stdin:
        if not os.fork():
            sys.argv[1:], env = json.loads(line)
            os.environ.update(env)
            print(os.getpid(), flush=True)
            sys.exit(main())
        os.wait()
        print(_GONE, end="", flush=True)


if __name__ == "__main__":
    _fork_on_request()
