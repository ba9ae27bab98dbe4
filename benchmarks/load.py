"""A lean HTTP client. It shares the cores with the server, so it has to cost little."""

import selectors
import socket
import time
from collections.abc import Generator, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

SECONDS_TO_ANSWER = 30


class Reply(NamedTuple):
    head: bytes
    body: bytes

    def header(self, name: str) -> str:
        _, _, rest = self.head.partition(f"\r\n{name.lower()}: ".encode())
        return rest.partition(b"\r\n")[0].decode()


# Yields a request for each click, and is sent its reply.
Clicks = Generator[bytes, Reply, None]


@dataclass
class Run:
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)
    queries: list[int] = field(default_factory=list)

    @property
    def clicks_a_second(self) -> float:
        return len(self.latencies) / self.seconds

    def __add__(self, other: "Run") -> "Run":
        latencies, queries = self.latencies + other.latencies, self.queries + other.queries
        return Run(self.seconds + other.seconds, latencies, queries)


def request(address: str, headers: dict[str, str], body: bytes | None = None) -> bytes:
    """A GET, or with a body the POST of a form."""
    if body is not None:
        form = "application/x-www-form-urlencoded"
        headers = headers | {"Content-Type": form, "Content-Length": str(len(body))}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    start = f"{'GET' if body is None else 'POST'} {address} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    return f"{start}{lines}\r\n".encode() + (body or b"")


class Seat:
    """One connection, which sends its next click as soon as the last is answered."""

    def __init__(self, connection: socket.socket, clicks: Clicks, count_queries: bool) -> None:
        self.connection, self.clicks, self.count_queries = connection, clicks, count_queries
        self.received, self.sent_at = b"", 0.0

    def click(self, after: Reply | None) -> bool:
        try:
            message = self.clicks.send(after) if after else next(self.clicks)
        except StopIteration:
            return False
        if self.count_queries:
            message = message.replace(b"\r\n", b"\r\nCount-Queries: 1\r\n", 1)
        self.received, self.sent_at = b"", time.perf_counter()
        self.connection.sendall(message)
        return True

    def read(self) -> Reply | None:
        """None until it is whole. Anything but a 200 stops the run: an error is no click."""
        if not (more := self.connection.recv(1 << 16)):
            raise ConnectionError("The server hung up.")
        self.received += more
        head, has_head, body = self.received.partition(b"\r\n\r\n")
        reply = Reply(head, body)
        if not has_head or len(body) < int(reply.header("Content-Length")):
            return None
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"Not a 200: {self.received[:500]!r}")
        return reply


def drive(port: int, turns: Iterable[Clicks], seats: int, count_queries: bool = False) -> Run:
    """Time the turns, `seats` at once: each seat takes the next turn when its own is over."""
    run, waiting = Run(), iter(turns)

    def one_after_another() -> Clicks:
        for turn in waiting:
            yield from turn

    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        address = ("127.0.0.1", port)
        connections = [stack.enter_context(socket.create_connection(address)) for _ in range(seats)]
        began = time.perf_counter()
        for connection in connections:
            seat = Seat(connection, one_after_another(), count_queries)
            if seat.click(None):
                selector.register(connection, selectors.EVENT_READ, seat)
        while selector.get_map():
            if not (ready := selector.select(SECONDS_TO_ANSWER)):
                raise TimeoutError("The server does not answer.")
            for key, _events in ready:
                if reply := key.data.read():
                    run.latencies.append(time.perf_counter() - key.data.sent_at)
                    if count_queries:
                        run.queries.append(int(reply.header("Queries")))
                    if not key.data.click(reply):
                        selector.unregister(key.fileobj)
        run.seconds = time.perf_counter() - began
    return run
