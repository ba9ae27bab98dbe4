"""A TCP relay in front of the test's database server, to be cut like a cable, or frozen."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Link)
        self.target, self.port = target, self.server_address[1]
        self.is_cut, self.cut_at, self.sockets = False, None, []
        self.is_flowing = threading.Event()
        self.is_flowing.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.cut()
        self.is_flowing.set()
        self.shutdown()
        self.server_close()

    def cut(self):
        self.is_cut = True
        for end in self.sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def freeze(self):
        """As a stopped process: connections stay open, and nothing is answered."""
        self.is_flowing.clear()

    def mend(self):
        self.is_flowing.set()
        self.is_cut, self.cut_at = False, None


class Link(socketserver.BaseRequestHandler):
    def handle(self):
        relay = self.server
        with suppress(OSError), socket.create_connection(relay.target) as database:
            other_end = {self.request: database, database: self.request}
            relay.sockets.extend(other_end)
            while not relay.is_cut:
                ready = select.select(other_end, [], [])[0][0]
                if not (data := ready.recv(65536)):
                    return
                relay.is_flowing.wait()
                if relay.cut_at and relay.cut_at.search(data):
                    relay.cut()
                else:
                    other_end[ready].sendall(data)
