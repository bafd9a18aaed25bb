"""A stand-in for Docker's DNS, which answers `service` with the address of each copy."""

import socket
import socketserver
import struct
import threading
from contextlib import contextmanager

SERVICE = b"\x07service\x00"
HEADER = struct.Struct("!HHHHHH")
FOUND, NO_SUCH_NAME = 0x8180, 0x8183
# The name in the question, type A, class IN, Docker's ten minutes to live, four bytes to come.
RECORD = struct.pack("!HHHIH", 0xC000 + HEADER.size, 1, 1, 600, 4)


class Answerer(socketserver.BaseRequestHandler):
    def handle(self):
        query, channel = self.request
        question = query[HEADER.size :]
        addresses = list(self.server.addresses) if question.startswith(SERVICE) else []
        outcome = FOUND if addresses else NO_SUCH_NAME
        header = HEADER.pack(HEADER.unpack_from(query)[0], outcome, 1, len(addresses), 0, 0)
        records = b"".join(RECORD + socket.inet_aton(address) for address in addresses)
        channel.sendto(header + question + records, self.client_address)


@contextmanager
def running_names():
    """A DNS server on a free port. Change its `addresses` at any time."""
    with socketserver.UDPServer(("127.0.0.1", 0), Answerer) as names:
        names.addresses = set()
        threading.Thread(target=names.serve_forever, args=[0.05]).start()
        try:
            yield names
        finally:
            names.shutdown()
