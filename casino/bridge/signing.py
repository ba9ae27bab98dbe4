"""Signs and checks, with HMAC-SHA256, what travels between a LoGD server and this service."""

import hmac

ENDPOINT = "bridge/wuerfelkrieg"
HEADER = "Bridge-Signature"


def sign_reply(key: str, request_signature: str, body: bytes) -> str:
    """Sign a reply together with its request's signature, so that it answers no other."""
    return _sign(key, b"reply\n" + request_signature.encode() + b"\n" + body)


def request_is_signed(key: str, body: bytes, signature: str) -> bool:
    return hmac.compare_digest(_sign(key, b"request\n" + body).encode(), signature.encode())


def _sign(key: str, message: bytes) -> str:
    return hmac.new(key.encode(), message, "sha256").hexdigest()
