"""What the generated methods ask of a client."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from google.protobuf.message import Message

from pith._convert import to_native, to_wire

Reply = TypeVar("Reply")


@dataclass
class Rpc(Generic[Reply]):
    path: str
    request_class: type[Message]
    reply_class: type[Message]

    def encode(self, request: object) -> bytes:
        return self.request_class(**to_wire(request)).SerializeToString()

    def decode(self, reply: bytes) -> Reply:
        return cast(Reply, to_native(self.reply_class.FromString(reply)))
